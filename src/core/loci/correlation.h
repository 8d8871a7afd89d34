// Pearson's correlation of two features, over the rows that have both.
#ifndef MULTISURF_CORE_LOCI_CORRELATION_H
#define MULTISURF_CORE_LOCI_CORRELATION_H

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "kernels/kernels.h"

namespace multisurf {

constexpr double kNoSpread = 1e-12;

// A correlation is 0 if the pair shares under three rows, or under half of those that `worse` has.
inline double correlation_of(const SharedSums& sums, double rows_of_worse) {
  if (sums.rows < std::max(3.0, rows_of_worse / 2)) return 0;
  const double share = 1 / sums.rows;
  const double a_spread = sums.aa - sums.a * sums.a * share;
  const double b_spread = sums.bb - sums.b * sums.b * share;
  // Rounding error grows with the sums.
  if (a_spread <= kNoSpread * (1 + sums.aa) || b_spread <= kNoSpread * (1 + sums.bb)) return 0;
  return (sums.ab - sums.a * sums.b * share) / std::sqrt(a_spread * b_spread);
}

// Any numbers, centred and of length 1, with 0 in the gaps.
class Numbers {
 public:
  // `values` have NaN in the gaps.
  Numbers(const double* values, size_t rows);

  const std::vector<double>& values() const { return values_; }
  double correlation(const Numbers& worse) const;
  // For a caller that has the sum of products of the two values() already.
  double correlation(const Numbers& worse, double product) const;

 private:
  std::vector<double> values_;
  std::vector<std::uint8_t> missing_;
  std::vector<Row> gaps_;
  double squares_ = 0;  // 1, or 0 for a constant
};

// Counts of an allele, in two bits each.
class AlleleCounts {
 public:
  // `codes` are as a CodeCursor writes them.
  AlleleCounts(const Word* codes, size_t rows, const LinkageKernels& kernels);

  double correlation(const AlleleCounts& worse) const;

 private:
  const LinkageKernels& kernels_;
  size_t words_;
  std::vector<Word> planes_;
  SharedSums own_{};  // with itself
  bool complete_ = false;
};

}  // namespace multisurf

#endif
