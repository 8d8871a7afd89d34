// The kernels on NEON, which every 64-bit Arm processor has.
#include "shared/prelude.h"

#if defined(__aarch64__) && defined(__ARM_NEON)

#include <arm_neon.h>

namespace multisurf {
namespace {

constexpr const char* kName = "neon";
constexpr size_t kLanes = 2;
constexpr size_t kRegisters = 32;
constexpr bool kFused = true;
constexpr Geometry kGeometry = {28, 4, 24};
constexpr Costs kCosts = {0.012, 0.25, 0.13, 0.025, 0.35, 0.3, 0.2};
using Reals = double __attribute__((vector_size(16)));
using Words = Word __attribute__((vector_size(16)));

MULTISURF_INLINE Reals minimum(Reals a, Reals b) { return vminnmq_f64(a, b); }
MULTISURF_INLINE Reals maximum(Reals a, Reals b) { return vmaxnmq_f64(a, b); }
MULTISURF_INLINE Reals square_root(Reals a) { return vsqrtq_f64(a); }

MULTISURF_INLINE unsigned mask_bits(Words mask) {
  return static_cast<unsigned>(vaddvq_u64(reinterpret_cast<uint64x2_t>(mask & Words{1, 2})));
}

MULTISURF_INLINE Words byte_popcounts(Words bits) {
  return reinterpret_cast<Words>(vcntq_u8(reinterpret_cast<uint8x16_t>(bits)));
}

MULTISURF_INLINE Words sum_bytes(Words bytes) {
  return reinterpret_cast<Words>(
      vpaddlq_u32(vpaddlq_u16(vpaddlq_u8(reinterpret_cast<uint8x16_t>(bytes)))));
}

constexpr std::nullptr_t extract_calls = nullptr;

#include "shared/narrow.h"
// The rest builds on those.
#include "shared/all.h"

}  // namespace

const Kernels* neon_kernels() { return &kKernels; }

}  // namespace multisurf

#else

const multisurf::Kernels* multisurf::neon_kernels() { return nullptr; }

#endif
