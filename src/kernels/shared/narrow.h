// The primitives that instruction sets without mask registers or a wide popcount share. They need
// byte_popcounts(words), the set bits in each byte, and sum_bytes(words), by lane.

using Mask = Words;

MULTISURF_INLINE Mask equal(Reals a, Reals b) { return reinterpret_cast<Mask>(a == b); }
MULTISURF_INLINE Mask less(Reals a, Reals b) { return reinterpret_cast<Mask>(a < b); }
MULTISURF_INLINE Mask at_most(Reals a, Reals b) { return reinterpret_cast<Mask>(a <= b); }

MULTISURF_INLINE Mask mask_of(Word bits) {
  Words shifted{};
  MULTISURF_UNROLL
  for (size_t lane = 0; lane < kLanes; ++lane) shifted[lane] = bits >> lane;
  return -(shifted & 1U);
}

MULTISURF_INLINE Reals where(Mask mask, Reals values) {
  return reinterpret_cast<Reals>(mask & reinterpret_cast<Words>(values));
}

MULTISURF_INLINE Reals choose(Mask mask, Reals yes, Reals no) {
  return reinterpret_cast<Reals>((mask & reinterpret_cast<Words>(yes)) |
                                 (~mask & reinterpret_cast<Words>(no)));
}

MULTISURF_INLINE size_t list_rows(Row first, unsigned bits, Row* out) {
  using Four = Row __attribute__((vector_size(4 * sizeof(Row))));
  // For each pattern of four bits, the places of the set ones and their number.
  static constexpr Four kPlaces[16] = {{0},    {0},       {1},       {0, 1},      {2},    {0, 2},
                                       {1, 2}, {0, 1, 2}, {3},       {0, 3},      {1, 3}, {0, 1, 3},
                                       {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
  static constexpr std::uint8_t kCounts[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
  const Four low = first + kPlaces[bits & 15U];
  const Four high = first + 4 + kPlaces[bits >> 4U];
  std::memcpy(out, &low, sizeof low);
  std::memcpy(out + kCounts[bits & 15U], &high, sizeof high);
  return size_t{kCounts[bits & 15U]} + kCounts[bits >> 4U];
}

MULTISURF_INLINE Reals look_up(const double* table, const Words& picks, size_t shift) {
  Reals found{};
  MULTISURF_UNROLL
  for (size_t lane = 0; lane < kLanes; ++lane) found[lane] = table[(picks[lane] >> shift) % 16];
  return found;
}

MULTISURF_INLINE Words popcounts(Words bits) { return sum_bytes(byte_popcounts(bits)); }

// A carry-save adder: adds a and b to one plane of counters, and returns the carry.
MULTISURF_INLINE Words add_pair(Words& plane, Words a, Words b) {
  const Words odd = a ^ b;
  const Words carry = (a & b) | (odd & plane);
  plane ^= odd;
  return carry;
}

#include "add_tree.h"

// A popcount takes several instructions here, so eight words are first added up to one.
constexpr size_t kCountTargets = 1;
constexpr size_t kCountVectors = 1;

template <typename Source>
MULTISURF_INLINE void count_bits(const Source& source, size_t words, Words (&counts)[1][1]) {
  static_assert(kMaxPanelWords < 256, "no byte may overflow");
  constexpr size_t kDepth = 3;
  constexpr size_t kBatch = size_t{1} << kDepth;
  Words total{};
  Words bytes{};
  size_t word = 0;
  if (words >= kBatch) {
    Words planes[kDepth] = {};
    for (; word + kBatch <= words; word += kBatch) {
      bytes += byte_popcounts(add_tree<kDepth>(planes, source, word));
    }
    total = sum_bytes(bytes) << kDepth;
    bytes = byte_popcounts(planes[0]) + (byte_popcounts(planes[1]) << 1U) +
            (byte_popcounts(planes[2]) << 2U);
  }
  for (; word < words; ++word) bytes += byte_popcounts(source(word));
  counts[0][0] = total + sum_bytes(bytes);
}
