#include "core/interactions/set_test.h"

#include <algorithm>
#include <functional>
#include <iterator>
#include <numeric>
#include <utility>

namespace multisurf {
namespace {

// With fewer, the likelihood ratio is so far above chi-squared that noise gives findings.
constexpr double kLeastRowsPerTerm = 8;

// A set's rows. Those that a regression cannot tell apart may be merged into one unit.
// NOLINTNEXTLINE(bugprone-exception-escape): Armadillo's moves are not marked noexcept
struct Units {
  std::vector<Row> rows;  // one for each unit
  arma::mat counts;       // by unit and class

  size_t padded() const { return round_up(rows.size(), kColumnStep); }

  template <typename T>
  void gather(const T* by_row, T* out, T padding = 0) const {
    for (size_t unit = 0; unit < rows.size(); ++unit) out[unit] = by_row[rows[unit]];
    std::fill(out + rows.size(), out + padded(), padding);
  }

  arma::mat gather(const arma::mat& by_row) const {
    arma::mat out(padded(), by_row.n_cols, arma::fill::none);
    for (size_t column = 0; column < out.n_cols; ++column)
      gather(by_row.colptr(column), out.colptr(column));
    return out;
  }
};

Units separate_units(const BaseModel& base, std::vector<Row> rows) {
  Units units{std::move(rows), {}};
  if (base.regression == Regression::kLogit) {
    units.counts.zeros(units.padded(), base.predictors.n_cols + 1);
    for (size_t unit = 0; unit < units.rows.size(); ++unit)
      units.counts.at(unit, base.classes[units.rows[unit]]) = 1;
  }
  return units;
}

// Rows that are at risk at no event say nothing, and must not add to a model's rank.
void drop_never_at_risk(const std::vector<FollowUp>& follow_up, std::vector<Row>& rows) {
  std::vector<Row> events(follow_up.size() + 1);
  for (const Row row : rows) events[follow_up[row].leave] += follow_up[row].event ? 1 : 0;
  std::partial_sum(events.begin(), events.end(), events.begin());
  const auto never = [&](Row row) {
    return events[follow_up[row].enter] == events[follow_up[row].leave];
  };
  rows.erase(std::remove_if(rows.begin(), rows.end(), never), rows.end());
}

std::unique_ptr<Likelihood> likelihood_of(const BaseModel& base, const Units& units,
                                          const InteractionKernels& kernels) {
  if (base.regression == Regression::kLogit) return logit_likelihood(units.counts, kernels);
  std::vector<FollowUp> follow_up;
  for (const Row row : units.rows) follow_up.push_back(base.follow_up[row]);
  return cox_likelihood(std::move(follow_up), kernels);
}

// Cox's model has no intercept.
DenseColumns free_columns(const BaseModel& base, DenseColumns design, size_t count) {
  const size_t first = base.regression == Regression::kCox ? 1 : 0;
  return {design.values + first * design.rows, design.rows, count - first};
}

size_t most_columns(const Factors& factors, const BaseModel& base, const FeatureSet& set,
                    size_t order) {
  return base.basis.n_cols + order * kSplineColumns + factors.cells(set, order);
}

class SetTester {
 public:
  SetTester(const Factors& factors, const BaseModel& base, size_t order)
      : factors_(factors),
        kernels_(factors.kernels()),
        base_(base),
        order_(order),
        reader_(factors) {}

  SetResult test(const FeatureSet& set) {
    set_ = set;
    const Units units = choose_units();
    if (units.rows.empty()) return {0, 0, 0};
    const size_t padded = units.padded();
    double* values = design_.reserve<double>(padded * most_columns(factors_, base_, set, order_));
    const auto [smaller, larger] = fill_design(units, values);
    const DenseColumns design{values, padded, larger};
    const Cholesky products(cross(kernels_, design, design), kAliased);
    const size_t rank = products.rank(larger);
    const size_t smaller_rank = products.rank(smaller);
    SetResult result{0, static_cast<double>((rank - smaller_rank) * base_.predictors.n_cols),
                     static_cast<double>(units.rows.size() - std::min(rank, units.rows.size()))};
    if (result.df == 0) return result;
    if (base_.regression == Regression::kLeastSquares) {
      result.statistic = variance_ratio(units, design, products, smaller, result);
      return result;
    }
    for (size_t column = 0, kept = 0; column < larger; ++column) {
      if (products.is_kept(column) && kept++ < column)
        std::copy_n(values + column * padded, padded, values + (kept - 1) * padded);
    }
    const std::unique_ptr<Likelihood> likelihood = likelihood_of(base_, units, kernels_);
    arma::mat predictors = units.gather(base_.predictors);
    const auto fit = [&](size_t count) {
      return maximise(*likelihood, free_columns(base_, design, count), kernels_, predictors);
    };
    const double without = fit(smaller_rank);
    const double rows =
        units.counts.empty() ? static_cast<double>(units.rows.size()) : arma::accu(units.counts);
    const double share = static_cast<double>(rank) / rows;
    const bool is_sparse = rows < kLeastRowsPerTerm * static_cast<double>(rank);
    const double score =
        is_sparse ? score_statistic(*likelihood, free_columns(base_, design, rank)) : 0;
    const double ratio = std::max(2 * (fit(rank) - without), 0.0);
    result.statistic = is_sparse ? std::min(score, (1 - share) * ratio) : ratio;
    return result;
  }

 private:
  bool has_levels(size_t place) const { return order_ > 1 || !factors_.is_continuous(set_[place]); }

  Units choose_units() {
    std::vector<Row> rows(factors_.rows());
    std::iota(rows.begin(), rows.end(), 0);
    bool has_spline = false;
    for (size_t place = 0; place < order_; ++place) {
      has_spline = has_spline || factors_.is_continuous(set_[place]);
      if (!has_levels(place)) continue;
      const Level* levels = reader_.levels(set_[place], order_ > 1 ? Gaps::kKept : Gaps::kFilled);
      levels_[place].assign(levels, levels + factors_.rows());
      if (factors_.table()[set_[place]].missing == 0) continue;
      const auto is_gap = [&](Row row) { return levels[row] == kNoLevel; };
      rows.erase(std::remove_if(rows.begin(), rows.end(), is_gap), rows.end());
    }
    if (base_.regression == Regression::kCox) drop_never_at_risk(base_.follow_up, rows);
    const bool mergeable = base_.regression == Regression::kLogit && !base_.patterns.empty();
    return mergeable && !has_spline ? merged_units(rows) : separate_units(base_, std::move(rows));
  }

  Units merged_units(const std::vector<Row>& rows) const {
    std::vector<Row> keys = base_.patterns;
    size_t key_count = *std::max_element(keys.begin(), keys.end()) + size_t{1};
    for (size_t place = 0; place < order_; ++place) {
      const auto levels = static_cast<Row>(factors_.levels(set_[place]));
      for (const Row row : rows) keys[row] = keys[row] * levels + levels_[place][row];
      key_count *= levels;
    }
    if (key_count > 4 * rows.size()) return separate_units(base_, rows);
    const size_t classes = base_.predictors.n_cols + 1;
    std::vector<Row> counts(key_count * classes);
    std::vector<Row> examples(key_count, kNoRow);
    for (const Row row : rows) {
      ++counts[keys[row] * classes + base_.classes[row]];
      examples[keys[row]] = row;
    }
    Units units;
    std::remove_copy(examples.begin(), examples.end(), std::back_inserter(units.rows), kNoRow);
    units.counts.zeros(units.padded(), classes);
    for (size_t unit = 0; unit < units.rows.size(); ++unit) {
      for (size_t each = 0; each < classes; ++each)
        units.counts.at(unit, each) = counts[keys[units.rows[unit]] * classes + each];
    }
    return units;
  }

  // Returns how many columns the smaller and the larger model have.
  std::pair<size_t, size_t> fill_design(const Units& units, double* design) {
    const size_t padded = units.padded();
    size_t count = 0;
    const auto next = [&] { return design + padded * count++; };
    for (size_t column = 0; column < base_.basis.n_cols; ++column)
      units.gather(base_.basis.colptr(column), next());
    for (size_t place = 0; place < order_; ++place) {
      if (!factors_.is_continuous(set_[place])) continue;
      double* spline = spline_.reserve<double>(kSplineColumns * factors_.dense_rows());
      reader_.spline(set_[place], spline);
      for (size_t column = 0; column < kSplineColumns; ++column)
        units.gather(spline + column * factors_.dense_rows(), next());
    }
    if (!has_levels(0)) return {base_.basis.n_cols, count};

    // A term is a subset of the features, a bit for each. Its columns are the products of one
    // indicator, and the columns of the term without that feature. The term of all comes last.
    std::array<size_t, (1U << kLargestOrder) + 1> starts{};
    std::vector<Level> levels(padded);
    for (size_t place = 0; place < order_; ++place) {
      units.gather(levels_[place].data(), levels.data(), kNoLevel);
      const size_t own = size_t{1} << place;
      starts[own] = count;
      for (size_t level = 1; level < factors_.levels(set_[place]); ++level)
        kernels_.indicate(levels.data(), padded, static_cast<Level>(level), next());
      starts[own + 1] = count;
      for (size_t others = 1; others < own; ++others) {
        for (size_t first = starts[others]; first < starts[others + 1]; ++first) {
          for (size_t second = starts[own]; second < starts[own + 1]; ++second) {
            std::transform(design + first * padded, design + (first + 1) * padded,
                           design + second * padded, next(), std::multiplies<>());
          }
        }
        starts[own + others + 1] = count;
      }
    }
    return {starts[(size_t{1} << order_) - 1], count};
  }

  // Rao's, at the predictors that were last evaluated.
  double score_statistic(const Likelihood& likelihood, DenseColumns design) const {
    const arma::vec scores =
        arma::vectorise(cross(kernels_, design, dense(likelihood.residuals())));
    return arma::accu(
        arma::square(Cholesky(likelihood.information(design), kAliased).effects(scores)));
  }

  double variance_ratio(const Units& units, DenseColumns design, const Cholesky& products,
                        size_t smaller, const SetResult& sizes) const {
    const arma::vec y = units.gather(base_.quantity);
    const arma::vec gains = arma::square(products.effects(cross(kernels_, design, dense(y))));
    const double total = arma::accu(arma::square(y));
    const double gain = arma::accu(gains.tail(design.count - smaller));
    if (sizes.residual_df == 0 || gain <= kAliased * kAliased * total) return 0;
    // A perfect fit leaves rounding error, which may be negative.
    const double left = std::max(total - arma::accu(gains), kAliased * total);
    return gain / sizes.df / (left / sizes.residual_df);
  }

  static constexpr Row kNoRow = ~Row{0};

  const Factors& factors_;
  const InteractionKernels& kernels_;
  const BaseModel& base_;
  size_t order_;
  Factors::Reader reader_;
  FeatureSet set_{};
  std::array<std::vector<Level>, kLargestOrder> levels_;
  Buffer design_;
  Buffer spline_;
};

}  // namespace

BaseFit fit_base(const BaseModel& base, const InteractionKernels& kernels) {
  std::vector<Row> rows(base.basis.n_rows);
  std::iota(rows.begin(), rows.end(), 0);
  const Units units = separate_units(base, std::move(rows));
  const arma::mat design = units.gather(base.basis);
  arma::mat predictors = units.gather(base.predictors);
  const std::unique_ptr<Likelihood> likelihood = likelihood_of(base, units, kernels);
  maximise(*likelihood, free_columns(base, dense(design), design.n_cols), kernels, predictors);
  return {predictors.head_rows(units.rows.size()),
          likelihood->residuals().head_rows(units.rows.size())};
}

std::vector<SetResult> test_sets(const Factors& factors, const BaseModel& base,
                                 const std::vector<FeatureSet>& sets, size_t order,
                                 Executor& executor) {
  size_t widest = 1;
  for (const FeatureSet& set : sets)
    widest = std::max(widest, most_columns(factors, base, set, order));
  const auto rows = static_cast<double>(factors.rows());
  const auto columns = static_cast<double>(widest);
  const auto responses = static_cast<double>(base.predictors.n_cols);
  const double copies = base.regression == Regression::kCox ? 2 : 1;
  const double bytes = sizeof(double) * (rows * (copies * columns + 8 * responses + 16) +
                                         3 * columns * columns * responses * responses);
  const double work = rows * columns * columns * static_cast<double>(sets.size());
  executor.begin(std::min(factors.workers_within(0, bytes), sets.size()), work);
  auto testers = per_worker<SetTester>(executor, factors, base, order);
  std::vector<SetResult> results(sets.size());
  executor.run(sets.size(), work,
               [&](size_t set, size_t worker) { results[set] = testers[worker].test(sets[set]); });
  return results;
}

}  // namespace multisurf
