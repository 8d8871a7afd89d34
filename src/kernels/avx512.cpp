// The kernels on AVX-512 with its popcount: Intel's Ice Lake and AMD's Zen 4, and later.
#include "shared/prelude.h"

#ifdef MULTISURF_WIDE_X86

#include <immintrin.h>

MULTISURF_BEGIN_TARGET("avx512f,avx512dq,avx512bw,avx512vl,avx512vpopcntdq,fma,bmi,bmi2,popcnt")

namespace multisurf {
namespace {

constexpr const char* kName = "avx512";
constexpr size_t kLanes = 8;
constexpr size_t kRegisters = 32;
constexpr bool kFused = true;
constexpr Geometry kGeometry = {32, 8, 32};
constexpr Costs kCosts = {0.0024, 0.07, 0.036, 0.007, 0.1, 0.11, 0.035};
using Reals = double __attribute__((vector_size(64)));
using Words = Word __attribute__((vector_size(64)));
using Mask = __mmask8;

// The forms without a mask make GCC 12 warn of its own headers.
constexpr Mask kAll = 0xff;

MULTISURF_INLINE Reals minimum(Reals a, Reals b) { return _mm512_maskz_min_pd(kAll, a, b); }
MULTISURF_INLINE Reals maximum(Reals a, Reals b) { return _mm512_maskz_max_pd(kAll, a, b); }
MULTISURF_INLINE Reals square_root(Reals a) { return _mm512_maskz_sqrt_pd(kAll, a); }

MULTISURF_INLINE Mask equal(Reals a, Reals b) { return _mm512_cmp_pd_mask(a, b, _CMP_EQ_OQ); }
MULTISURF_INLINE Mask less(Reals a, Reals b) { return _mm512_cmp_pd_mask(a, b, _CMP_LT_OQ); }
MULTISURF_INLINE Mask at_most(Reals a, Reals b) { return _mm512_cmp_pd_mask(a, b, _CMP_LE_OQ); }
MULTISURF_INLINE unsigned mask_bits(Mask mask) { return mask; }
MULTISURF_INLINE Mask mask_of(Word bits) { return static_cast<Mask>(bits); }
MULTISURF_INLINE Reals where(Mask mask, Reals values) { return _mm512_maskz_mov_pd(mask, values); }

MULTISURF_INLINE Reals choose(Mask mask, Reals yes, Reals no) {
  return _mm512_mask_blend_pd(mask, no, yes);
}

MULTISURF_INLINE size_t list_rows(Row first, unsigned bits, Row* out) {
  using Eight = Row __attribute__((vector_size(8 * sizeof(Row))));
  const __m256i rows = _mm256_maskz_compress_epi32(
      static_cast<Mask>(bits), reinterpret_cast<__m256i>(first + Eight{0, 1, 2, 3, 4, 5, 6, 7}));
  std::memcpy(out, &rows, sizeof rows);
  return static_cast<size_t>(__builtin_popcount(bits));
}

MULTISURF_INLINE Reals look_up(const double* table, const Words& picks, size_t shift) {
  return _mm512_permutex2var_pd(_mm512_loadu_pd(table), reinterpret_cast<__m512i>(picks >> shift),
                                _mm512_loadu_pd(table + kLanes));
}

MULTISURF_INLINE Words popcounts(Words bits) {
  return reinterpret_cast<Words>(_mm512_popcnt_epi64(reinterpret_cast<__m512i>(bits)));
}

// GCC does not find the two instructions that this takes.
MULTISURF_INLINE Words add_pair(Words& plane, Words a, Words b) {
  constexpr int kMajority = 0xe8;
  const Words before = plane;
  plane ^= a ^ b;
  return reinterpret_cast<Words>(
      _mm512_ternarylogic_epi64(reinterpret_cast<__m512i>(before), reinterpret_cast<__m512i>(a),
                                reinterpret_cast<__m512i>(b), kMajority));
}

constexpr size_t kCountTargets = 4;
constexpr size_t kCountVectors = 2;

template <typename Source, size_t Vectors>
MULTISURF_INLINE void count_bits(const Source& source, size_t words,
                                 Words (&counts)[kCountTargets][Vectors]) {
  for (size_t word = 0; word < words; ++word) {
    MULTISURF_UNROLL
    for (size_t t = 0; t < kCountTargets; ++t) {
      MULTISURF_UNROLL
      for (size_t v = 0; v < Vectors; ++v) counts[t][v] += popcounts(source(word, t, v));
    }
  }
}

#include "shared/bed_calls.h"
// The rest builds on those.
#include "shared/all.h"

}  // namespace
}  // namespace multisurf

MULTISURF_END_TARGET

const multisurf::Kernels* multisurf::avx512_kernels() {
  // Every processor with these has the rest.
  const bool runs = __builtin_cpu_supports("avx512vpopcntdq") && __builtin_cpu_supports("avx512vl");
  return runs ? &kKernels : nullptr;
}

#else

const multisurf::Kernels* multisurf::avx512_kernels() { return nullptr; }

#endif
