// What a fit reports of each feature, from values that are at hand anyway.

double weighted_mean(const double* values, const double* weights, size_t count) {
  Reals sums{};
  Reals masses{};
  const auto add = [&](size_t at, Mask within) {
    const Mask counts = within & defined(load(values + at));
    sums += where(counts, load(values + at) * load(weights + at));
    masses += where(counts, load(weights + at));
  };
  const size_t whole = count - count % kLanes;
  for (size_t at = 0; at < whole; at += kLanes) add(at, mask_of(~Word{0}));
  add(whole, mask_of(~(~Word{0} << count % kLanes)));
  return sum_lanes(sums) / sum_lanes(masses);
}

// Calls visit(low, high, rows, first) with each word's planes, and which of its rows are in range.
template <typename Visit>
MULTISURF_INLINE void for_each_word(const Word* planes, size_t begin, size_t end,
                                    const Visit& visit) {
  Word rows = ~Word{0} << begin % kWordBits;
  size_t word = begin / kWordBits;
  for (; word < end / kWordBits; ++word, rows = ~Word{0})
    visit(planes[kFewPlanes * word], planes[kFewPlanes * word + 1], rows, word * kWordBits);
  rows &= ~(~Word{0} << end % kWordBits);
  if (rows != 0)
    visit(planes[kFewPlanes * word], planes[kFewPlanes * word + 1], rows, word * kWordBits);
}

std::array<double, 4> count_codes(const Word* planes, size_t begin, size_t end,
                                  const double* weights) {
  if (weights != nullptr) {
    Reals masses[4] = {};
    for_each_word(planes, begin, end, [&](Word low, Word high, Word within, size_t first) {
      MULTISURF_UNROLL
      for (size_t code = 0; code < 4; ++code) {
        const Word rows = within & (code % 2 == 1 ? low : ~low) & (code >= 2 ? high : ~high);
        MULTISURF_UNROLL
        for (size_t bit = 0; bit < kWordBits; bit += kLanes)
          masses[code] += where(mask_of(rows >> bit), load(weights + first + bit));
      }
    });
    return {sum_lanes(masses[0]), sum_lanes(masses[1]), sum_lanes(masses[2]), sum_lanes(masses[3])};
  }
  std::int64_t lows = 0;
  std::int64_t highs = 0;
  std::int64_t gaps = 0;
  for_each_word(planes, begin, end, [&](Word low, Word high, Word within, size_t /*first*/) {
    lows += __builtin_popcountll(low & within);
    highs += __builtin_popcountll(high & within);
    gaps += __builtin_popcountll(low & high & within);
  });
  return {static_cast<double>(end - begin) - static_cast<double>(lows + highs - gaps),
          static_cast<double>(lows - gaps), static_cast<double>(highs - gaps),
          static_cast<double>(gaps)};
}
