#include "core/permute/bundler.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <unordered_map>

namespace multisurf {
namespace {

// From each row's sum of diffs, the effects that leave every row's centred diffs a sum of 0
// (Szekely and Rizzo 2014). A row that is everyone's neighbour then carries no weight of its own.
void centre_effects(const Bundle& bundle, size_t rows) {
  BundleRow* const end = bundle.rows + rows;
  std::array<double, kBundleFeatures> sums{};
  std::array<double, kBundleFeatures> counts{};
  for (const BundleRow* row = bundle.rows; row != end; ++row) {
    for (size_t feature = 0; feature < kBundleFeatures; ++feature) {
      sums[feature] += row->effect[feature];
      counts[feature] += std::isnan(row->value[feature]) ? 0 : 1;
    }
  }
  std::array<float, kBundleFeatures> offsets{};
  std::array<float, kBundleFeatures> factors{};
  for (size_t feature = 0; feature < kBundleFeatures; ++feature) {
    offsets[feature] = static_cast<float>(sums[feature] / 2 / std::max(counts[feature] - 1, 1.0));
    factors[feature] = static_cast<float>(1 / std::max(counts[feature] - 2, 1.0));
  }
  for (BundleRow* row = bundle.rows; row != end; ++row) {
    for (size_t feature = 0; feature < kBundleFeatures; ++feature)
      row->effect[feature] = (row->effect[feature] - offsets[feature]) * factors[feature];
  }
}

double excess(double observed, double usual) { return observed > usual ? observed / usual : 1; }

}  // namespace

Bundle Bundler::make(Span<Column> columns, const Links& links, BundleRow* rows) {
  const size_t count = table_.rows();
  std::fill_n(rows, count, BundleRow{});
  Bundle bundle{rows, columns.size, {}};
  for (size_t feature = 0; feature < columns.size; ++feature)
    read(columns[feature], feature, bundle);
  const PermuteKernels& kernels = table_.kernels().permute;
  kernels.sum_diffs(bundle, count);
  centre_effects(bundle, count);
  kernels.average_sets(bundle, links.rows(0, count),
                       masses_.reserve<float>(2 * count * kBundleFeatures));
  return bundle;
}

// Levels are numbered, as single precision could merge them.
void Bundler::read(Column column, size_t feature, Bundle& bundle) {
  const size_t rows = table_.rows();
  double* const values = reader_.scaled(column, 1);
  if (table_[column].type == FeatureType::kContinuous) {
    const double ramp = ramp_ ? deviation(table_.kernels().moments(values, rows)) : 1;
    bundle.ramps[feature] = static_cast<float>(ramp);
  } else if (table_[column].code_planes == kFewPlanes) {
    const Levels levels = table_[column].levels;
    std::transform(values, values + rows, values, [levels](double value) {
      return std::isnan(value) ? value : (value > levels.low) + (value == levels.high);
    });
  } else {
    std::unordered_map<double, double> numbers;
    std::transform(values, values + rows, values, [&](double value) {
      return std::isnan(value) ? value : numbers.try_emplace(value, numbers.size()).first->second;
    });
  }
  for (size_t row = 0; row < rows; ++row)
    bundle.rows[row].value[feature] = static_cast<float>(values[row]);
}

double inflation_of(const Bundle& bundle, size_t feature, const Spread& spread) {
  std::array<double, 2> observed{};
  std::array<double, 2> varied{};
  for (size_t row = 0; row < spread.shares.n_rows; ++row) {
    if (std::isnan(bundle.rows[row].value[feature])) continue;
    for (size_t kind = 0; kind < 2; ++kind) {
      observed[kind] += spread.shares.at(row, kind);
      varied[kind] += bundle.rows[row].effect[feature] * spread.fitted_shares.at(row, kind);
    }
  }
  return std::max(excess(observed[0], observed[1]), excess(varied[0], varied[1]));
}

}  // namespace multisurf
