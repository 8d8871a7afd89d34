#include "core/interactions/folding.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

#include "core/interactions/cholesky.h"
#include "core/loci/correlation.h"

namespace multisurf {
namespace {

constexpr double kLeastSquaredCorrelation = 0.5 - 1e-9;
// Rows are added, with fixed random signs, into this many sums. The cosine of two such sketches is
// near the correlation: for one that just counts, kLeastCosine is eight standard errors below it.
constexpr size_t kSketchSize = 128;
constexpr double kLeastCosine = 0.35;

bool are_correlated(const double* better, const double* worse, size_t rows) {
  SharedSums sums{};
  size_t rows_of_worse = 0;
  for (size_t row = 0; row < rows; ++row) {
    const double a = better[row];
    const double b = worse[row];
    rows_of_worse += std::isnan(b) ? 0 : 1;
    if (std::isnan(a + b)) continue;
    sums = {sums.rows + 1,   sums.a + a,      sums.b + b,
            sums.aa + a * a, sums.bb + b * b, sums.ab + a * b};
  }
  return std::pow(correlation_of(sums, rows_of_worse), 2) >= kLeastSquaredCorrelation;
}

// The sets' features go by their place among all of those.
class Folder {
 public:
  Folder(const Factors& factors, const std::vector<FeatureSet>& sets, size_t order)
      : factors_(factors), order_(order), sets_(sets), reader_(factors), other_reader_(factors) {
    for (const FeatureSet& set : sets)
      columns_.insert(columns_.end(), set.begin(), set.begin() + order);
    std::sort(columns_.begin(), columns_.end());
    columns_.erase(std::unique(columns_.begin(), columns_.end()), columns_.end());
    for (FeatureSet& set : sets_) {
      for (size_t at = 0; at < order; ++at) {
        set[at] = static_cast<Column>(std::lower_bound(columns_.begin(), columns_.end(), set[at]) -
                                      columns_.begin());
      }
    }
    proxies_.resize(columns_.size());
    leaders_with_.resize(columns_.size());
  }

  void sketch(Executor& executor) {
    const size_t rows = factors_.rows();
    std::minstd_rand generator;
    std::vector<double> signs(rows);
    for (double& sign : signs) sign = generator() > std::minstd_rand::max() / 2 ? 1 : -1;
    const double work = 8.0 * static_cast<double>(rows * columns_.size());
    const auto held = static_cast<double>((kSketchSize + 8) * columns_.size() + 3 * rows);
    executor.begin(factors_.workers_within(held * sizeof(double), 9.0 * static_cast<double>(rows)),
                   work);
    sketches_.zeros(kSketchSize, columns_.size());
    auto readers = per_worker<Factors::Reader>(executor, factors_);
    executor.run(columns_.size(), work, [&](size_t feature, size_t worker) {
      const double* values = readers[worker].scaled(columns_[feature]);
      const Moments moments = factors_.table().kernels().moments(values, rows);
      double* sums = sketches_.colptr(feature);
      for (size_t row = 0; row < rows; ++row)
        sums[row % kSketchSize] +=
            std::isnan(values[row]) ? 0 : signs[row] * (values[row] - moments.mean);
      // Gaps shrink a cosine by up to the root of the share that is observed, so this stretches it.
      const double squares = std::inner_product(sums, sums + kSketchSize, sums, 0.0);
      sketches_.col(feature) /= std::sqrt(squares * moments.count / static_cast<double>(rows));
    });
  }

  size_t leader_of(size_t set) const {
    size_t best = kNoLeader;
    for (const Column proxy : proxies_[sets_[set][0]]) {
      for (const size_t leader : leaders_with_[proxy]) {
        if (leader < best && repeats(sets_[set], sets_[leader])) best = leader;
      }
    }
    return best;
  }

  void lead(size_t set) {
    for (size_t at = 0; at < order_; ++at) {
      const Column feature = sets_[set][at];
      if (leaders_with_[feature].empty()) find_proxies(feature);
      leaders_with_[feature].push_back(set);
    }
  }

 private:
  void find_proxies(Column feature) {
    const arma::vec own = sketches_.col(feature);
    const arma::mat cosines = cross(factors_.kernels(), dense(sketches_), dense(own));
    const double* values = nullptr;
    proxies_[feature].push_back(feature);
    for (size_t other = 0; other < columns_.size(); ++other) {
      if (other == feature || std::abs(cosines[other]) < kLeastCosine) continue;
      if (values == nullptr) values = reader_.scaled(columns_[feature]);
      if (are_correlated(values, other_reader_.scaled(columns_[other]), factors_.rows()))
        proxies_[other].push_back(feature);
    }
  }

  bool repeats(const FeatureSet& set, FeatureSet leader) const {
    const auto stands_for = [&](Column feature, Column better) {
      return std::count(proxies_[feature].begin(), proxies_[feature].end(), better) > 0;
    };
    do {
      if (std::equal(set.begin(), set.begin() + order_, leader.begin(), stands_for)) return true;
    } while (std::next_permutation(leader.begin(), leader.begin() + order_));
    return false;
  }

  const Factors& factors_;
  size_t order_;
  std::vector<FeatureSet> sets_;
  std::vector<Column> columns_;
  Factors::Reader reader_;
  Factors::Reader other_reader_;
  arma::mat sketches_;
  std::vector<std::vector<Column>> proxies_;  // the leaders' features that each one can stand for
  std::vector<std::vector<size_t>> leaders_with_;
};

}  // namespace

std::vector<size_t> fold_sets(const Factors& factors, const std::vector<FeatureSet>& sets,
                              size_t order, size_t most, Executor& executor) {
  Folder folder(factors, sets, order);
  folder.sketch(executor);
  std::vector<size_t> leaders(sets.size());
  size_t leading = 0;
  // One worker takes the sets in order.
  executor.begin(1, 1);
  executor.run(sets.size(), 1, [&](size_t set, size_t /*worker*/) {
    leaders[set] = folder.leader_of(set);
    if (leaders[set] == kNoLeader && leading < most) {
      ++leading;
      leaders[set] = set;
      folder.lead(set);
    }
  });
  return leaders;
}

}  // namespace multisurf
