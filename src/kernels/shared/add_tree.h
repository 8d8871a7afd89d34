// Counting bits by carry-save adders.
#ifndef MULTISURF_KERNELS_SHARED_ADD_TREE_H
#define MULTISURF_KERNELS_SHARED_ADD_TREE_H

// Adds the 2^Depth words from `first` on to the lowest Depth planes, and returns the carry.
template <size_t Depth, typename Bits, typename Source>
MULTISURF_INLINE Bits add_tree(Bits* planes, const Source& source, size_t first) {
  if constexpr (Depth == 0) {
    return source(first);
  } else {
    const Bits a = add_tree<Depth - 1>(planes, source, first);
    const Bits b = add_tree<Depth - 1>(planes, source, first + (size_t{1} << (Depth - 1)));
    return add_pair(planes[Depth - 1], a, b);
  }
}

MULTISURF_INLINE Words add_one(Words& plane, Words bits) {
  const Words carry = plane & bits;
  plane ^= bits;
  return carry;
}

// Adds a carry to the counters' planes from `Lowest` on.
template <size_t Lowest, typename Bits>
MULTISURF_INLINE void ripple(Bits* counters, Bits carry) {
  MULTISURF_UNROLL
  for (size_t plane = Lowest; plane < 8; ++plane) carry = add_one(counters[plane], carry);
}

#endif
