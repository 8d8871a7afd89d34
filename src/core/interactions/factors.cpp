#include "core/interactions/factors.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <iterator>

#include "core/base/refusal.h"

namespace multisurf {
namespace {

constexpr double kBytesPerColumn = 96;

// Each bit of a byte in a byte of its own.
constexpr std::array<std::array<Level, 8>, 256> kSpreadBits = [] {
  std::array<std::array<Level, 8>, 256> spread{};
  for (size_t byte = 0; byte < spread.size(); ++byte) {
    for (size_t bit = 0; bit < 8; ++bit) spread[byte][bit] = static_cast<Level>(byte >> bit & 1U);
  }
  return spread;
}();

Word spread_bits(Word bits, size_t first) {
  Word bytes = 0;
  std::memcpy(&bytes, kSpreadBits[bits >> first & 255U].data(), sizeof bytes);
  return bytes;
}

void unpack(const Word* planes, size_t rows, Level gap, Level* out) {
  for (size_t first = 0; first < rows; first += kWordBits, planes += kFewPlanes) {
    const Word missing = planes[0] & planes[1];
    const Word ones = planes[0] ^ missing;
    const Word twos = planes[1] ^ missing;
#pragma GCC unroll 8
    for (size_t bit = 0; bit < kWordBits; bit += 8) {
      const Word levels =
          spread_bits(ones, bit) + 2 * spread_bits(twos, bit) + gap * spread_bits(missing, bit);
      std::memcpy(out + first + bit, &levels, sizeof levels);
    }
  }
}

// As R's quantile() does by default.
double quantile(std::vector<double>& values, double share) {
  const double place = 1 + static_cast<double>(values.size() - 1) * share;
  const auto below = values.begin() + static_cast<std::ptrdiff_t>(place) - 1;
  std::nth_element(values.begin(), below, values.end());
  const double above = *std::min_element(below + 1, values.end());
  const double part = place - std::floor(place);
  return above == *below ? above : (1 - part) * *below + part * above;
}

std::vector<double> distinct_but_largest(std::vector<double>& values) {
  std::sort(values.begin(), values.end());
  return {values.begin(), std::unique(values.begin(), values.end()) - 1};
}

// Halving keeps a range near the largest double finite.
double scale(double value, const Levels& range) {
  const double unit = std::isinf(range.high - range.low) ? 0.5 : 1;
  return (value * unit - range.low * unit) / (range.high * unit - range.low * unit);
}

// The natural cubic spline that is 0 up to `first`, bends as far as `last`, and most at `middle`.
// With its mirror image and x it is a basis that stays well conditioned beside outliers.
double bend(double x, double first, double middle, double last) {
  const double past_first = x - first;
  const double past_middle = x - middle;
  if (past_first <= 0) return 0;
  if (past_middle <= 0) return past_first * past_first * past_first / (middle - first);
  return past_first * (past_first + past_middle) +
         past_middle * past_middle * (1 - past_middle / (last - middle));
}

}  // namespace

Factors::Factors(const FeatureTable& table, double max_bytes, Executor& executor)
    : table_(table), max_bytes_(max_bytes), cuts_(table_.columns()), fills_(table_.columns()) {
  const size_t columns = table_.columns();
  const double work = 3.0 * static_cast<double>(rows() * columns);
  executor.begin(columns, work);
  auto readers = per_worker<Reader>(executor, *this);
  run_by_columns(executor, columns, rows(), work,
                 [&](size_t column, size_t worker) { describe(column, readers[worker]); });
}

void Factors::describe(size_t column, Reader& reader) {
  const Feature& feature = table_[column];
  if (!is_continuous(column) && feature.type != FeatureType::kDiscrete) return;
  std::vector<double> observed;
  if (feature.code_planes != kFewPlanes) {
    const double* values = reader.reader_.values(column);
    std::copy_if(values, values + rows(), std::back_inserter(observed),
                 [](double value) { return !std::isnan(value); });
    cuts_[column] = is_continuous(column) ? std::vector<double>{quantile(observed, 1.0 / 3),
                                                                quantile(observed, 2.0 / 3)}
                                          : distinct_but_largest(observed);
  }
  if (feature.missing == 0 || levels(column) >= kNoLevel) return;
  if (is_continuous(column)) {
    for (const double value : observed) fills_[column] += scale(value, feature.levels);
    fills_[column] /= static_cast<double>(observed.size());
  } else {
    std::array<Row, kNoLevel + 1> counts{};
    const Level* levels = reader.levels(column, Gaps::kKept);
    for (size_t row = 0; row < rows(); ++row) ++counts[levels[row]];
    fills_[column] =
        static_cast<double>(std::max_element(counts.begin(), counts.end() - 1) - counts.begin());
  }
}

size_t Factors::cells(const FeatureSet& set, size_t order) const {
  size_t cells = 1;
  for (size_t place = 0; place < order; ++place) cells *= levels(set[place]);
  return cells;
}

std::vector<double> Factors::bounds(size_t column) const {
  const Levels& range = table_[column].levels;
  std::vector<double> bounds = cuts_[column];
  if (bounds.empty()) return {range.low, range.middle, range.high};
  // If both tertiles are the largest value, the rest is set against it.
  bounds[0] = std::min(bounds[0], std::nextafter(range.high, -kInfinity));
  bounds.push_back(range.high);
  return bounds;
}

double Factors::spare_bytes() const {
  return max_bytes_ - table_.bytes() - kBytesPerColumn * static_cast<double>(table_.columns());
}

size_t Factors::workers_within(double shared, double each) const {
  const double spare = spare_bytes() - shared;
  if (spare < each) {
    // With more memory, the table may keep its codes.
    const double own = max_bytes_ - spare + each - table_.kept_code_bytes();
    const double codes = table_.code_bytes(table_.columns());
    throw Refusal("This search needs a `max_memory` of at least " +
                  megabytes(own + (codes <= own ? codes : 0)) + ".");
  }
  return static_cast<size_t>(std::min(spare / each, 1e6));
}

const Level* Factors::Reader::levels(size_t column, Gaps gaps) {
  const FeatureTable& table = factors_.table_;
  Level* out = levels_.reserve<Level>(table.padded_rows());
  const Level gap = gaps == Gaps::kKept ? kNoLevel : static_cast<Level>(factors_.fills_[column]);
  if (table[column].code_planes == kFewPlanes) {
    unpack(reader_.codes(column), table.padded_rows(), gap, out);
    return out;
  }
  const double* values = reader_.values(column);
  const std::vector<double> bounds = factors_.bounds(column);
  for (size_t row = 0; row < table.padded_rows(); ++row) {
    const double value = values[row];
    auto level = static_cast<Level>((value > bounds[0] ? 1 : 0) + (value > bounds[1] ? 1 : 0));
    for (size_t cut = 2; cut + 1 < bounds.size(); ++cut)
      level += static_cast<Level>(value > bounds[cut]);
    out[row] = std::isnan(value) ? gap : level;
  }
  return out;
}

const double* Factors::Reader::scaled(size_t column) {
  double* values = reader_.values(column);
  const Levels range = factors_.table_[column].levels;
  for (size_t row = 0; row < factors_.rows(); ++row) values[row] = scale(values[row], range);
  return values;
}

void Factors::Reader::spline(size_t column, double* out) {
  const double* values = scaled(column);
  const size_t stride = factors_.dense_rows();
  const double low = scale(factors_.cuts_[column][0], factors_.table_[column].levels);
  const double high = scale(factors_.cuts_[column][1], factors_.table_[column].levels);
  std::fill(out, out + kSplineColumns * stride, 0.0);
  for (size_t row = 0; row < factors_.rows(); ++row) {
    const double x = std::isnan(values[row]) ? factors_.fills_[column] : values[row];
    out[row] = x - low;
    out[stride + row] = bend(x, low, high, 1);
    out[2 * stride + row] = bend(-x, -high, -low, 0);
  }
}

void Factors::Reader::main_effect(size_t column, double* out) {
  if (factors_.is_continuous(column)) return spline(column, out);
  const Level* filled = levels(column, Gaps::kFilled);
  const size_t stride = factors_.dense_rows();
  for (size_t level = 1; level < factors_.levels(column); ++level, out += stride) {
    factors_.kernels().indicate(filled, stride, static_cast<Level>(level), out);
    std::fill(out + factors_.rows(), out + stride, 0.0);
  }
}

}  // namespace multisurf
