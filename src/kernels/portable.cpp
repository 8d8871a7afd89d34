// The kernels on 128-bit vectors, which the compiler lowers to whatever the processor has.
#include "shared/prelude.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace multisurf {
namespace {

constexpr const char* kName = "portable";
constexpr size_t kLanes = 2;
constexpr size_t kRegisters = 16;
constexpr bool kFused = false;
constexpr Geometry kGeometry = {28, 4, 24};
constexpr Costs kCosts = {0.018, 0.3, 0.4, 0.025, 0.4, 0.3, 0.2};
using Reals = double __attribute__((vector_size(16)));
using Words = Word __attribute__((vector_size(16)));

// GCC does not find these single instructions, which every x86-64 processor has, by itself.
#ifdef __SSE2__
MULTISURF_INLINE Reals minimum(Reals a, Reals b) { return _mm_min_pd(a, b); }
MULTISURF_INLINE Reals maximum(Reals a, Reals b) { return _mm_max_pd(a, b); }
MULTISURF_INLINE unsigned mask_bits(Words mask) {
  return static_cast<unsigned>(_mm_movemask_pd(reinterpret_cast<__m128d>(mask)));
}
#else
MULTISURF_INLINE Reals minimum(Reals a, Reals b) { return a < b ? a : b; }
MULTISURF_INLINE Reals maximum(Reals a, Reals b) { return a > b ? a : b; }
MULTISURF_INLINE unsigned mask_bits(Words mask) {
  return static_cast<unsigned>((mask[0] & 1U) | (mask[1] & 2U));
}
#endif

MULTISURF_INLINE Reals square_root(Reals a) { return Reals{std::sqrt(a[0]), std::sqrt(a[1])}; }

MULTISURF_INLINE Words byte_popcounts(Words bits) {
  bits -= (bits >> 1U) & 0x5555555555555555U;
  bits = (bits & 0x3333333333333333U) + ((bits >> 2U) & 0x3333333333333333U);
  return (bits + (bits >> 4U)) & 0x0f0f0f0f0f0f0f0fU;
}

MULTISURF_INLINE Words sum_bytes(Words bytes) {
  bytes = (bytes & 0x00ff00ff00ff00ffU) + ((bytes >> 8U) & 0x00ff00ff00ff00ffU);
  bytes += bytes >> 16U;
  return (bytes + (bytes >> 32U)) & 0xffffU;
}

constexpr std::nullptr_t extract_calls = nullptr;

#include "shared/narrow.h"
// The rest builds on those.
#include "shared/all.h"

}  // namespace

const Kernels* portable_kernels() { return &kKernels; }

}  // namespace multisurf
