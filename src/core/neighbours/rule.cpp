#include "core/neighbours/rule.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/data/features.h"

namespace multisurf {
namespace {

// No side with this many rows is topped up.
constexpr size_t kTopUpSize = 10;

double mean_gradient(const Contrast& near) {
  const std::vector<double>& hits = near.hits.factors;
  const std::vector<double>& misses = near.misses.factors;
  if (hits.empty() && misses.empty()) return 1;
  const double sum =
      std::accumulate(misses.begin(), misses.end(), std::accumulate(hits.begin(), hits.end(), 0.0));
  return sum / static_cast<double>(hits.size() + misses.size());
}

// The side's mass is that of the runs from `first` on. They get the mass `wanted` instead, and
// the side that and `before`.
void rescale_runs(Side& side, size_t first, double before, double wanted) {
  if (first < side.runs.size()) {
    for (size_t index = first; index < side.runs.size(); ++index)
      side.runs[index].membership *= wanted / side.mass;
    before += wanted;
  }
  side.mass = before;
}

void clear(Neighbourhood& around, const double* row_weights) {
  for (Contrast& contrast : around.contrasts) {
    contrast.hits.clear(row_weights);
    contrast.misses.clear(row_weights);
  }
}

void weigh_rows(Side& side) {
  if (side.row_weights == nullptr) return;
  side.factors.resize(side.rows.size(), 1);
  for (size_t k = 0; k < side.rows.size(); ++k) side.factors[k] *= side.row_weights[side.rows[k]];
}

void set_weights(Contrast& contrast, double weight, bool one_sided) {
  weigh_rows(contrast.hits);
  weigh_rows(contrast.misses);
  const bool counts = one_sided || (contrast.hits.mass > 0 && contrast.misses.mass > 0);
  contrast.weight = weight;
  if (counts && contrast.hits.mass > 0) contrast.hits.coefficient = -weight / contrast.hits.mass;
  if (counts && contrast.misses.mass > 0)
    contrast.misses.coefficient = weight / contrast.misses.mass;
}

}  // namespace

Moments merge(const Moments& a, const Moments& b) {
  if (b.count == 0) return a;
  const double count = a.count + b.count;
  const double shift = b.mean - a.mean;
  return {count, a.mean + shift * (b.count / count),
          a.squares + b.squares + shift * shift * a.count * b.count / count};
}

Statistic Rule::statistic() const {
  return {method_.family == Family::kRegression, method_.published, method_.star ? size_t{2} : 1};
}

Forecast Rule::forecast(const Outcome& outcome) const {
  const auto groups = static_cast<double>(std::max<size_t>(outcome.classes().size(), 2));
  const double share = method_.is_radius()
                           ? (method_.band > 0 ? 0.31 : 0.5) * (method_.star ? 2 : 1)
                           : std::min(1.0, groups * static_cast<double>(method_.k) /
                                               static_cast<double>(outcome.rows()));
  const bool short_runs = method_.family == Family::kRegression || !std::isinf(method_.decay);
  return {share, method_.gradient || outcome.row_weights() != nullptr, short_runs,
          short_runs || outcome.least_weight() < 1e-8,
          !method_.gradient && !needs_moments() && std::isinf(method_.decay)};
}

Tally NeighbourFinder::find(Row target, double weight, double* distances, Neighbourhood& out) {
  out.target = target;
  unsure_ = false;
  clear(out, outcome_.row_weights());
  if (weight == 0) return {};
  const Moments moments =
      method_.family == Family::kLocal ? kernels_.moments(distances, outcome_.rows()) : global_;
  for (const Row row : outcome_.ungrouped()) distances[row] = kMissing;
  Contrast& near = out.contrasts[0];
  bool topped_up = false;
  if (method_.is_radius()) {
    topped_up = by_radius(target, distances, moments, out);
  } else if (method_.family == Family::kRegression) {
    by_regression(target, distances, near);
  } else {
    by_count(target, distances, near);
  }
  if (unsure_) {
    clear(out, nullptr);
    return {0, 0, false, false, true};
  }
  set_weights(near, weight, method_.published);
  set_weights(out.contrasts[1], -weight, method_.published);
  return {near.hits.members, near.misses.members, topped_up,
          (near.hits.mass > 0) != (near.misses.mass > 0), false};
}

bool NeighbourFinder::by_radius(Row target, const double* distances, const Moments& moments,
                                Neighbourhood& out) {
  if (moments.count == 0) return false;
  const double sigma = deviation(moments);
  const Group hits = outcome_.hits(target);
  const Group misses = outcome_.misses(target);
  for (const bool far : {false, true}) {
    if (far && !method_.star) break;
    const double edge = moments.mean + (far ? 1 : -1) * method_.band * sigma;
    // A distance, the mean and the sd may each be off by the error.
    const double margin = (2 + method_.band) * error_ + 2 * kTolerance;
    const Group all = group_of({0, outcome_.rows()});
    if (error_ > 0 && nearest_.select(distances, all, edge - margin, edge + margin).size > 0)
      unsure_ = true;
    Contrast& contrast = out.contrasts[far ? 1 : 0];
    add_beyond(distances, hits, edge, sigma, far, contrast.hits);
    add_beyond(distances, misses, edge, sigma, far, contrast.misses);
  }

  Contrast& near = out.contrasts[0];
  if (method_.published || std::min(near.hits.rows.size(), near.misses.rows.size()) >= kTopUpSize)
    return false;
  const double gradient = mean_gradient(near);
  const bool more_hits = top_up(distances, hits, gradient, near.hits);
  const bool more_misses = top_up(distances, misses, gradient, near.misses);
  return more_hits || more_misses;
}

void NeighbourFinder::add_beyond(const double* distances, const Group& group, double edge,
                                 double sigma, bool far, Side& side) {
  const Rows rows = far ? nearest_.select(distances, group,
                                          std::nextafter(edge + kTolerance, kInfinity), kInfinity)
                        : nearest_.select(distances, group, -kInfinity,
                                          std::nextafter(edge - kTolerance, -kInfinity));
  side.add_run(rows.data, rows.size, 1);
  if (!method_.gradient || sigma <= kTolerance) return;
  double* gradients = keys_.reserve<double>(outcome_.rows() + kSlack);
  kernels_.gradients(distances, rows.data, rows.size, edge, 2 / sigma, gradients);
  side.factors.assign(gradients, gradients + rows.size);
}

bool NeighbourFinder::top_up(const double* distances, const Group& group, double gradient,
                             Side& side) {
  if (side.rows.size() >= kTopUpSize) return false;
  const size_t reachable = nearest_.select(distances, group, -kInfinity, kInfinity).size;
  const size_t least = std::min(+kTopUpSize, ceiling_ratio(reachable, 3));
  if (side.rows.size() >= least) return false;
  side.clear(side.row_weights);
  side.factor = gradient;
  add_nearest(distances, group, least, kInfinity, side);
  return true;
}

void NeighbourFinder::by_count(Row target, const double* distances, Contrast& near) {
  const Group hits = outcome_.hits(target);
  const std::vector<Group>& classes = outcome_.classes();
  add_group(distances, hits, near.hits);
  if (classes.size() <= 2) return add_group(distances, outcome_.misses(target), near.misses);
  for (size_t index = 0; index < classes.size(); ++index) {
    if (classes[index][0].begin == hits[0].begin) continue;
    const size_t first = near.misses.runs.size();
    const double before = method_.prior ? std::exchange(near.misses.mass, 0) : 0;
    add_group(distances, classes[index], near.misses);
    if (method_.prior) rescale_runs(near.misses, first, before, outcome_.class_share(index));
  }
}

void NeighbourFinder::add_group(const double* distances, const Group& group, Side& side) {
  if (method_.family == Family::kNearest)
    return add_nearest(distances, group, method_.k, method_.decay, side);
  Moments moments{0, 0, 0};
  for (const Range range : group) {
    moments = merge(moments, kernels_.moments(distances + range.begin, range.end - range.begin));
  }
  double* keys = keys_.reserve<double>(outcome_.rows());
  for (const Range range : group) {
    std::transform(distances + range.begin, distances + range.end, keys + range.begin,
                   [mean = moments.mean](double distance) { return -std::abs(distance - mean); });
  }
  add_nearest(keys, group, method_.k, method_.decay, side);
}

void NeighbourFinder::add_nearest(const double* keys, const Group& group, size_t k, double decay,
                                  Side& side) {
  const double last = nearest_.add(keys, group, k, decay, side);
  // Two keys may each be off by the error, and by that of a mean.
  const double margin = 4 * error_ + 2 * kTolerance;
  if (error_ > 0 && nearest_.select(keys, group, -kInfinity, last + margin).size > k)
    unsure_ = true;
}

// Each neighbour is a miss as far as its outcome differs, and a hit for the rest.
void NeighbourFinder::by_regression(Row target, const double* distances, Contrast& near) {
  any_outcome_.clear(nullptr);
  add_nearest(distances, group_of({0, outcome_.rows()}), method_.k, method_.decay, any_outcome_);
  for (const Run& run : any_outcome_.runs) {
    const double share = run.membership / any_outcome_.mass;
    const Row* rows = &any_outcome_.rows[run.begin];
    for (size_t begin = 0, end = 1; begin < run.count; begin = end++) {
      const double differs = outcome_.difference(target, rows[begin]);
      while (end < run.count && outcome_.difference(target, rows[end]) == differs) ++end;
      near.misses.add_run(rows + begin, end - begin, share * differs);
      near.hits.add_run(rows + begin, end - begin, share * (1 - differs));
    }
  }
}

}  // namespace multisurf
