#include "core/loci/correlation.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "core/base/refusal.h"

namespace multisurf {
namespace {

// Several sums at once, so that none waits for the one before.
double dot(const std::vector<double>& a, const std::vector<double>& b) {
  constexpr size_t kSums = 8;
  std::array<double, kSums> sums{};
  size_t row = 0;
  for (; row + kSums <= a.size(); row += kSums) {
#pragma GCC unroll 8
    for (size_t at = 0; at < kSums; ++at) sums[at] += a[row + at] * b[row + at];
  }
  for (; row < a.size(); ++row) sums[0] += a[row] * b[row];
  return std::accumulate(sums.begin(), sums.end(), 0.0);
}

}  // namespace

Numbers::Numbers(const double* values, size_t rows) : values_(rows), missing_(rows) {
  double largest = 0;
  for (Row row = 0; row < rows; ++row) {
    if (std::isnan(values[row])) {
      missing_[row] = 1;
      gaps_.push_back(row);
    } else {
      values_[row] = values[row];
      largest = std::max(largest, std::abs(values[row]));
    }
  }
  if (std::isinf(largest)) throw Refusal("There are infinite values in `data`.");
  if (largest == 0) return;
  // The size goes first, so that no square overflows.
  for (double& value : values_) value /= largest;
  const double mean = std::accumulate(values_.begin(), values_.end(), 0.0) /
                      static_cast<double>(rows - gaps_.size());
  for (double& value : values_) value -= mean;
  for (const Row gap : gaps_) values_[gap] = 0;
  const double length = std::sqrt(dot(values_, values_));
  const bool varies = length > kNoSpread * std::sqrt(static_cast<double>(rows));
  const double scale = varies ? 1 / length : 0;
  for (double& value : values_) value *= scale;
  squares_ = varies ? 1 : 0;
}

double Numbers::correlation(const Numbers& worse) const {
  return correlation(worse, dot(values_, worse.values_));
}

// Each one's sums over all rows, less what lies in the other's gaps.
double Numbers::correlation(const Numbers& worse, double product) const {
  const auto rows_of_worse = static_cast<double>(values_.size() - worse.gaps_.size());
  SharedSums sums{rows_of_worse, 0, 0, squares_, worse.squares_, product};
  for (const Row gap : worse.gaps_) {
    sums.a -= values_[gap];
    sums.aa -= values_[gap] * values_[gap];
  }
  for (const Row gap : gaps_) {
    sums.b -= worse.values_[gap];
    sums.bb -= worse.values_[gap] * worse.values_[gap];
    sums.rows -= 1 - worse.missing_[gap];
  }
  return correlation_of(sums, rows_of_worse);
}

AlleleCounts::AlleleCounts(const Word* codes, size_t rows, const LinkageKernels& kernels)
    : kernels_(kernels),
      words_(round_up(ceiling_ratio(rows, kWordBits), kVariantStep)),
      planes_(words_) {
  planes_.resize(2 * words_, ~Word{0});
  for (size_t word = 0; word < ceiling_ratio(rows, kWordBits); ++word) {
    planes_[word] = ~codes[kFewPlanes * word];
    planes_[words_ + word] = codes[kFewPlanes * word + 1];
  }
  own_ = kernels_.shared_sums(planes_.data(), planes_.data(), words_);
  complete_ = own_.rows == static_cast<double>(rows);
}

double AlleleCounts::correlation(const AlleleCounts& worse) const {
  const Word* a = planes_.data();
  const Word* b = worse.planes_.data();
  if (!complete_ || !worse.complete_) {
    return correlation_of(kernels_.shared_sums(a, b, words_), worse.own_.rows);
  }
  const double product = kernels_.product(a, b, words_);
  return correlation_of({own_.rows, own_.a, worse.own_.a, own_.aa, worse.own_.aa, product},
                        own_.rows);
}

}  // namespace multisurf
