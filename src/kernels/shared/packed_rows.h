// What the rows of a packed strip have in a vector of its words, as one target sees them.

constexpr size_t kStripWords = kGeometry.strip_words;

template <size_t Planes>
struct PackedRows {
  const Word* strip;
  Words own[Planes];

  MULTISURF_INLINE PackedRows(const Word* words, Row target) : strip(words) {
    MULTISURF_UNROLL
    for (size_t plane = 0; plane < Planes; ++plane) own[plane] = at(target, plane);
  }

  MULTISURF_INLINE Words at(size_t row, size_t plane) const {
    return load(strip + (row * Planes + plane) * kStripWords);
  }

  MULTISURF_INLINE Words observed(size_t row) const {
    Words gaps = at(row, 0);
    MULTISURF_UNROLL
    for (size_t plane = 1; plane < Planes; ++plane) gaps &= at(row, plane);
    return ~gaps;
  }

  // Where the target has a gap, these bits mean nothing.
  template <bool Gaps>
  MULTISURF_INLINE Words mismatches(size_t row) const {
    if (Planes == kFewPlanes) return few_mismatches(own[0], own[1], at(row, 0), at(row, 1));
    Words bits{};
    MULTISURF_UNROLL
    for (size_t plane = 0; plane < Planes; ++plane) bits |= at(row, plane) ^ own[plane];
    return Gaps ? bits & observed(row) : bits;
  }
};

// The words of each plane that hold features.
MULTISURF_INLINE size_t used_words(const Packed& strip) {
  return std::min(+kStripWords, ceiling_ratio(strip.features, kWordBits));
}
