// Comparing and transposing bits.

// Where two codes of kFewPlanes differ, and neither is a gap.
MULTISURF_INLINE Words few_mismatches(Words a_low, Words a_high, Words b_low, Words b_high) {
  return (a_low | b_high) ^ (a_high | b_low);
}

// Transposes each Size x Size square in Size vectors, whose cells are Unit bits.
template <size_t Size, size_t Unit = 1>
MULTISURF_INLINE void transpose_squares(Words* rows) {
  MULTISURF_UNROLL
  for (size_t step = Size / 2; step > 0; step /= 2) {
    const Word low_halves = ~Word{0} / ((Word{1} << step * Unit) + 1);
    MULTISURF_UNROLL
    for (size_t pair = 0; pair < Size / 2; ++pair) {
      const size_t row = 2 * pair - pair % step;
      const Words swapped = ((rows[row] >> step * Unit) ^ rows[row + step]) & low_halves;
      rows[row + step] ^= swapped;
      rows[row] ^= swapped << step * Unit;
    }
  }
}
