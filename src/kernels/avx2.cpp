// The kernels on AVX2, FMA and BMI2.
#include "shared/prelude.h"

#ifdef MULTISURF_WIDE_X86

#include <immintrin.h>

MULTISURF_BEGIN_TARGET("avx2,fma,bmi,bmi2,popcnt")

namespace multisurf {
namespace {

constexpr const char* kName = "avx2";
constexpr size_t kLanes = 4;
constexpr size_t kRegisters = 16;
constexpr bool kFused = true;
constexpr Geometry kGeometry = {28, 4, 24};
constexpr Costs kCosts = {0.008, 0.14, 0.075, 0.012, 0.18, 0.16, 0.16};
using Reals = double __attribute__((vector_size(32)));
using Words = Word __attribute__((vector_size(32)));

MULTISURF_INLINE Reals minimum(Reals a, Reals b) { return _mm256_min_pd(a, b); }
MULTISURF_INLINE Reals maximum(Reals a, Reals b) { return _mm256_max_pd(a, b); }
MULTISURF_INLINE Reals square_root(Reals a) { return _mm256_sqrt_pd(a); }

MULTISURF_INLINE unsigned mask_bits(Words mask) {
  return static_cast<unsigned>(_mm256_movemask_pd(reinterpret_cast<__m256d>(mask)));
}

MULTISURF_INLINE Words nibble_popcounts(Words bits) {
  const Words table = {0x0302020102010100, 0x0403030203020201, 0x0302020102010100,
                       0x0403030203020201};
  return reinterpret_cast<Words>(_mm256_shuffle_epi8(
      reinterpret_cast<__m256i>(table), reinterpret_cast<__m256i>(bits & 0x0f0f0f0f0f0f0f0fU)));
}

MULTISURF_INLINE Words byte_popcounts(Words bits) {
  return nibble_popcounts(bits) + nibble_popcounts(bits >> 4U);
}

MULTISURF_INLINE Words sum_bytes(Words bytes) {
  return reinterpret_cast<Words>(_mm256_sad_epu8(reinterpret_cast<__m256i>(bytes), __m256i{}));
}

#include "shared/bed_calls.h"
#include "shared/narrow.h"
// The rest builds on those.
#include "shared/all.h"

}  // namespace
}  // namespace multisurf

MULTISURF_END_TARGET

const multisurf::Kernels* multisurf::avx2_kernels() {
  static const Kernels kernels = [] {
    Kernels own = kKernels;
    // AMD's processors before Zen 3 take a step for each bit that they extract.
    if (__builtin_cpu_is("amdfam15h") || __builtin_cpu_is("amdfam17h")) own.extract_calls = nullptr;
    return own;
  }();
  const bool runs = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                    __builtin_cpu_supports("bmi2");
  return runs ? &kernels : nullptr;
}

#else

const multisurf::Kernels* multisurf::avx2_kernels() { return nullptr; }

#endif
