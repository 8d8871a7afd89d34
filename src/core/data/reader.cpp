// From a stored column to the values or codes that are scored.
#include <algorithm>
#include <cmath>

#include "core/data/features.h"

namespace multisurf {

double* FeatureTable::Reader::values(size_t column, double* out) {
  if (!cursor_) cursor_ = table_.source_.open();
  double* values = out != nullptr ? out : values_.reserve<double>(table_.padded_rows() + kSlack);
  cursor_(column, values);
  std::fill(values + table_.rows(), values + table_.padded_rows(), kMissing);
  return values;
}

double* FeatureTable::Reader::scaled(size_t column, double scale, double* out) {
  const Feature& feature = table_[column];
  if (feature.type != FeatureType::kContinuous) return values(column, out);
  if (out == nullptr) out = values_.reserve<double>(table_.padded_rows() + kSlack);
  if (table_.values_.bytes() == 0) {
    rescale(out, adjust(values(column, out), feature.levels), scale);
    return out;
  }
  const size_t count = table_.value_stride();
  std::copy_n(table_.values_.data<double>() + column * count, count, out);
  if (scale != 1) rescale(out, {0, 1, 0}, scale);
  return out;
}

void FeatureTable::Reader::rescale(double* values, const Extent& range, double scale) const {
  // A power of two first keeps the range, and its inverse, finite.
  const double size = std::max(std::abs(range.low), std::abs(range.high));
  const double unit = size > 1e150 ? 0x1p-512 : size < 1e-150 ? 0x1p512 : 1;
  table_.kernels_.rescale(values, table_.value_stride(), unit, range.low * unit,
                          scale / (range.high * unit - range.low * unit));
}

// Returns the new extent. That of residuals is a share of the range that they came from.
Extent FeatureTable::Reader::adjust(double* values, const Levels& levels) {
  const Extent range =
      table_.reading_.ranks ? replace_by_ranks(values) : Extent{levels.low, levels.high, 0};
  if (table_.reading_.basis.empty()) return range;
  rescale(values, range, 1);
  return replace_by_residuals(values);
}

Extent FeatureTable::Reader::replace_by_ranks(double* values) {
  sorted_.clear();
  for (Row row = 0; row < table_.rows(); ++row) {
    if (!std::isnan(values[row])) sorted_.emplace_back(values[row], row);
  }
  std::sort(sorted_.begin(), sorted_.end(),
            [](const auto& a, const auto& b) { return a.first < b.first; });
  for (size_t begin = 0, end = 0; begin < sorted_.size(); begin = end) {
    while (end < sorted_.size() && sorted_[end].first == sorted_[begin].first) ++end;
    const double rank = static_cast<double>(begin + end + 1) / 2;
    for (size_t place = begin; place < end; ++place) values[sorted_[place].second] = rank;
  }
  return table_.kernels().extent(values, table_.padded_rows());
}

// Gaps take the mean for the fit, and stay gaps.
Extent FeatureTable::Reader::replace_by_residuals(double* values) {
  const Kernels& kernels = table_.kernels_;
  const arma::mat& basis = table_.reading_.basis;
  const size_t count = round_up(table_.rows(), kRowGroup);
  Row* found = gaps_.reserve<Row>(count + kSlack);
  const Rows gaps{found, kernels.select_outside(values, count, -kInfinity, kInfinity, found)};
  const double mean = gaps.size > 0 ? kernels.moments(values, count).mean : 0;
  for (const Row row : gaps) values[row] = mean;
  for (size_t column = 0; column < basis.n_cols; ++column)
    kernels.project_out(values, count, basis.colptr(column));
  for (const Row row : gaps) values[row] = kMissing;
  return kernels.extent(values, table_.padded_rows());
}

void FeatureTable::Reader::read_codes(size_t column, Word* out) {
  if (!code_cursor_) code_cursor_ = table_.source_.open_codes();
  code_cursor_(column, out);
}

const Word* FeatureTable::Reader::codes(size_t column, Word* out) {
  const Feature& feature = table_[column];
  const bool few = feature.code_planes == kFewPlanes;
  if (const Word* kept = few ? table_.kept_codes(column) : nullptr) return kept;
  if (out == nullptr) out = codes_.reserve<Word>(table_.code_words(kManyPlanes) + kSlack);
  if (table_.stores_codes()) {
    read_codes(column, out);
  } else if (few) {
    table_.kernels_.pack_few(values(column), table_.padded_rows(), feature.levels, out);
  } else {
    table_.kernels_.pack_many(values(column), table_.padded_rows(), feature.levels.low, out);
  }
  return out;
}

}  // namespace multisurf
