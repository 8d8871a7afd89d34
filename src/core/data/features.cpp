#include "core/data/features.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_set>
#include <utility>

namespace multisurf {
namespace {

// Each column also has entries in the selection and the panels.
constexpr double kBytesPerColumn = sizeof(Feature) + 64;
// A residual with no more than this share of the range is rounding error.
constexpr double kLeastResidual = 1e-9;
constexpr Levels kGenotypes = {0, 1, 2};

bool may_be_count(double value) {
  return std::isnan(value) || value == 0 || value == 1 || value == 2;
}

bool any_repeats(const double* values, size_t count) {
  std::unordered_set<double> seen;
  return std::any_of(values, values + count, [&](double value) {
    return !std::isnan(value) && !seen.insert(value).second;
  });
}

// The third level that would let this column be packed, if it may have one.
double middle_level(const double* values, size_t count, const Extent& extent, Declared declared) {
  if (declared == Declared::kDiscrete) {
    const double* inner = std::find_if(values, values + count, [&](double value) {
      return extent.low < value && value < extent.high;
    });
    return inner == values + count ? kMissing : *inner;
  }
  const bool genotypes = declared == Declared::kNumeric && extent.high - extent.low == 2 &&
                         extent.low == std::floor(extent.low);
  return genotypes ? extent.low + 1 : kMissing;
}

bool has_many_levels(const FeatureTable& table, const double* values, const Extent& extent) {
  if (extent.high - extent.low > (1U << kManyPlanes) - 2) return false;
  std::vector<Word> codes(table.code_words(kManyPlanes));
  return table.kernels().pack_many(values, table.padded_rows(), extent.low, codes.data());
}

Feature from_values(const FeatureTable& table, const double* values, Declared declared,
                    Word* codes) {
  const size_t count = table.padded_rows();
  const Extent extent = table.kernels().extent(values, count);
  Feature feature{};
  feature.levels = {extent.low, kMissing, extent.high};
  feature.missing = static_cast<Row>(table.rows() - extent.observed);
  feature.type = FeatureType::kInert;
  if (extent.observed > 0 && (std::isinf(extent.low) || std::isinf(extent.high))) {
    feature.type = FeatureType::kInfinite;
  } else if (extent.low < extent.high) {
    feature.levels.middle = middle_level(values, count, extent, declared);
    const bool may_pack =
        !(extent.low < values[0] && values[0] < extent.high) || values[0] == feature.levels.middle;
    if (declared != Declared::kContinuous && may_pack &&
        table.kernels().pack_few(values, count, feature.levels, codes)) {
      feature.code_planes = kFewPlanes;
    } else if (declared == Declared::kDiscrete && has_many_levels(table, values, extent)) {
      feature.code_planes = kManyPlanes;
    }
    // A value repeats if there are more of them than codes.
    const bool packed = feature.code_planes > 0;
    if (!packed && declared != Declared::kDiscrete) {
      feature.type = FeatureType::kContinuous;
    } else if ((packed && extent.observed >> feature.code_planes > 0) ||
               any_repeats(values, count)) {
      feature.type = FeatureType::kDiscrete;
    }
  }
  return feature;
}

Feature from_counts(const std::array<double, 4>& counts) {
  const double commonest = std::max({counts[0], counts[1], counts[2]});
  const bool varies = commonest > 1 && commonest < counts[0] + counts[1] + counts[2];
  Feature feature{};
  feature.levels = kGenotypes;
  feature.missing = static_cast<Row>(counts[3]);
  feature.type = varies ? FeatureType::kDiscrete : FeatureType::kInert;
  feature.code_planes = varies ? kFewPlanes : 0;
  return feature;
}

double mean_of_levels(const Levels& levels, const std::array<double, 4>& counts) {
  const double total = counts[0] + counts[1] + counts[2];
  return counts[0] / total * levels.low + (counts[1] > 0 ? counts[1] / total * levels.middle : 0) +
         counts[2] / total * levels.high;
}

}  // namespace

// Calls visit(index, reader, worker) for each index below `count`, at the cost of reading a column.
template <typename Visit>
void FeatureTable::for_each_column(size_t count, Executor& executor, const Visit& visit) const {
  const double work = static_cast<double>(rows() * count * (3 + reading_.basis.n_cols));
  auto readers = per_worker<Reader>(executor, *this);
  run_by_columns(executor, count, rows(), work,
                 [&](size_t index, size_t worker) { visit(index, readers[worker], worker); });
}

FeatureTable::FeatureTable(Source source, Reading reading, const Kernels& kernels, double max_bytes,
                           Executor& executor)
    : source_(std::move(source)),
      reading_(std::move(reading)),
      weighted_groups_(!reading_.group_weights.empty()),
      kernels_(kernels),
      max_bytes_(max_bytes),
      features_(source_.columns) {
  reading_.basis.resize(padded_rows(), reading_.basis.n_cols);
  // Weights that sum to 1 keep the sums of the largest values finite.
  arma::vec& weights = reading_.group_weights;
  if (!weighted_groups_) weights.ones(rows());
  weights /= arma::accu(weights);
  weights.resize(padded_rows() + kSlack);

  double* values =
      should_keep_values() ? values_.reserve<double>(columns() * value_stride()) : nullptr;
  const bool keep = fit(columns(), 0);
  executor.begin(columns(), static_cast<double>(rows() * columns() * (3 + reading_.basis.n_cols)));
  Word* codes =
      codes_.reserve<Word>((keep ? columns() : executor.workers()) * code_words() + kSlack);
  for_each_column(columns(), executor, [&](size_t column, Reader& reader, size_t worker) {
    features_[column] =
        reader.describe(column, codes + (keep ? column : worker) * code_words(),
                        values != nullptr ? values + column * value_stride() : nullptr);
  });

  const auto is_continuous = [](const Feature& feature) {
    return feature.type == FeatureType::kContinuous;
  };
  if (std::none_of(features_.begin(), features_.end(), is_continuous)) values_ = Buffer();
  for (const Feature& feature : features_) {
    few_level_count_ += feature.code_planes == kFewPlanes ? 1 : 0;
    carrier_share_ += feature.carriers;
  }
  carrier_share_ /= static_cast<double>(std::max<size_t>(few_level_count_ * rows(), 1));
  if (keep && few_level_count_ > 0) {
    code_places_.resize(columns());
    std::iota(code_places_.begin(), code_places_.end(), 0);
  } else {
    codes_ = Buffer();
  }
}

// Beyond the cache, only ranks take longer to find again than new memory takes to get.
bool FeatureTable::should_keep_values() const {
  constexpr double kCachedBytes = 4e6;
  // With this to spare beside all distances, nothing is refused for what is kept.
  constexpr double kSpareBytes = 3e7;
  const auto values = static_cast<double>(columns() * value_stride() * sizeof(double));
  const auto distances = static_cast<double>(2 * rows() * rows() * sizeof(double));
  return !stores_codes() && (reading_.ranks || values <= kCachedBytes) &&
         bytes() + values + distances + kSpareBytes <= max_bytes_ / 2;
}

Feature FeatureTable::Reader::describe(size_t column, Word* codes, double* kept) {
  const Declared declared = table_.reading_.declared[column];
  const bool stores_codes = table_.stores_codes();
  double* stored = stores_codes && declared != Declared::kContinuous ? nullptr : values(column);
  if (stores_codes) read_codes(column, codes);
  // Trying for genotypes first saves finding their extent.
  const bool coded =
      stores_codes || (declared == Declared::kNumeric && may_be_count(stored[0]) &&
                       table_.kernels_.pack_few(stored, table_.padded_rows(), kGenotypes, codes));
  const auto count = [&] { return table_.kernels_.count_codes(codes, 0, table_.rows(), nullptr); };
  std::array<double, 4> counts = coded ? count() : std::array<double, 4>{};
  Feature feature = coded && declared != Declared::kContinuous
                        ? from_counts(counts)
                        : from_values(table_, stored, declared, codes);
  feature.mean = feature.levels.low == feature.levels.high ? feature.levels.low : kMissing;
  if (coded || feature.code_planes == kFewPlanes) {
    if (!coded) counts = count();
    feature.mean = mean_of_levels(coded ? kGenotypes : feature.levels, counts);
    feature.carriers = static_cast<Row>(static_cast<double>(table_.rows()) -
                                        std::max({counts[0], counts[1], counts[2]}));
  }
  table_.compare_groups(stored, codes, feature);
  const bool residuals = !table_.reading_.basis.empty();
  if (feature.type != FeatureType::kContinuous || !(residuals || kept != nullptr)) return feature;
  const Extent range = adjust(stored, feature.levels);
  if (residuals && range.high - range.low <= kLeastResidual) {
    feature.type = FeatureType::kInert;
  } else if (kept != nullptr) {
    rescale(stored, range, 1);
    std::copy_n(stored, table_.value_stride(), kept);
  }
  return feature;
}

void FeatureTable::compare_groups(const double* values, const Word* codes, Feature& feature) const {
  if (feature.type == FeatureType::kInert) return;
  const Levels& levels = feature.levels;
  const double* weights = reading_.group_weights.memptr();
  const auto mean_of = [&](Range range) {
    if (feature.code_planes != kFewPlanes)
      return kernels_.weighted_mean(values + range.begin, weights + range.begin, range.size());
    return mean_of_levels(levels, kernels_.count_codes(codes, range.begin, range.end,
                                                       weighted_groups_ ? weights : nullptr));
  };
  const double margin = kTolerance * levels.high - kTolerance * levels.low;
  double highest = -kInfinity;
  for (size_t group = 0; group < reading_.groups.size(); ++group) {
    const double mean = mean_of(reading_.groups[group]);
    if (std::isnan(mean)) feature.lacks_group = true;
    if (mean >= highest - margin)
      feature.highest_group = mean > highest + margin ? static_cast<Row>(group + 1) : 0;
    if (mean > highest) highest = mean;
  }
}

double FeatureTable::read_cost() const {
  if (values_.bytes() > 0) return 1;
  return (reading_.ranks ? 100 : 2) + static_cast<double>(reading_.basis.n_cols) / 3 +
         300 / static_cast<double>(rows());
}

double FeatureTable::bytes() const {
  return kBytesPerColumn * static_cast<double>(columns()) + kept_code_bytes() +
         static_cast<double>(values_.bytes() + reading_.basis.n_elem * sizeof(double));
}

const Word* FeatureTable::kept_codes(size_t column) const {
  if (code_places_.empty() || code_places_[column] == kNotKept) return nullptr;
  return codes_.data<Word>() + code_places_[column] * code_words();
}

void FeatureTable::keep_codes(const std::vector<Column>& columns, double in_use,
                              Executor& executor) {
  const auto has_codes = [&](Column column) { return features_[column].code_planes == kFewPlanes; };
  const auto is_lacking = [&](Column column) {
    return has_codes(column) && kept_codes(column) == nullptr;
  };
  if (columns.size() == this->columns() || std::none_of(columns.begin(), columns.end(), is_lacking))
    return;
  std::vector<Column> wanted;
  std::copy_if(columns.begin(), columns.end(), std::back_inserter(wanted), has_codes);
  if (!fit(wanted.size(), in_use)) return;
  code_places_.clear();
  codes_ = Buffer();
  Word* codes = codes_.reserve<Word>(wanted.size() * code_words() + kSlack);
  for_each_column(wanted.size(), executor, [&](size_t place, Reader& reader, size_t /*worker*/) {
    reader.codes(wanted[place], codes + place * code_words());
  });
  code_places_.assign(this->columns(), kNotKept);
  for (Column place = 0; place < wanted.size(); ++place) code_places_[wanted[place]] = place;
}

std::vector<double> FeatureTable::spreads(Executor& executor) const {
  std::vector<double> spreads(columns(), kMissing);
  for_each_column(columns(), executor, [&](size_t column, Reader& reader, size_t /*worker*/) {
    if (features_[column].type == FeatureType::kContinuous)
      spreads[column] = deviation(kernels_.moments(reader.scaled(column, 1), rows()));
  });
  return spreads;
}

}  // namespace multisurf
