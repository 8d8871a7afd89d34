// Sums of products of two variants, as counts of bits.

static_assert(kVariantStep % kLanes == 0);

MULTISURF_INLINE SharedSums variant_sums(const Word* a, const Word* b, size_t words) {
  constexpr size_t kTerms = 7;
  Words totals[kTerms] = {};
  for (size_t word = 0; word < words; word += kLanes) {
    const Words a_homozygous = load(a + word);
    const Words b_homozygous = load(b + word);
    const Words a_high = load(a + words + word);
    const Words b_high = load(b + words + word);
    const Words both = a_homozygous & b_homozygous;
    const Words shared = (a_homozygous | ~a_high) & (b_homozygous | ~b_high);
    const Words bits[kTerms] = {both,
                                both & (a_high ^ b_high),
                                shared,
                                shared & a_homozygous,
                                shared & a_high,
                                shared & b_homozygous,
                                shared & b_high};
    MULTISURF_UNROLL
    for (size_t term = 0; term < kTerms; ++term) totals[term] += popcounts(bits[term]);
  }
  double counts[kTerms];
  MULTISURF_UNROLL
  for (size_t term = 0; term < kTerms; ++term) counts[term] = sum_lanes(to_reals(totals[term]));
  const auto [homozygous, opposite, rows, aa, a_high, bb, b_high] = counts;
  return {rows, 2 * a_high - aa, 2 * b_high - bb, aa, bb, homozygous - 2 * opposite};
}

// The compiler drops the other sums.
double variant_product(const Word* a, const Word* b, size_t words) {
  return variant_sums(a, b, words).ab;
}

constexpr LinkageKernels kLinkageKernels = {variant_product, variant_sums};
