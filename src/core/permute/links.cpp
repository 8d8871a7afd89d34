#include "core/permute/links.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "core/data/features.h"

namespace multisurf {
namespace {

constexpr double kFullWeight = 126;

// Beside features with main effects, a near miss must be near in the others, and a far hit far in
// them. The first lowers a null feature's statistic and the second raises it by about as much, so
// the far set counts half. In theory that costs 5% of an interaction's z-score.
constexpr std::array<double, 2> kSetWeights = {kFullWeight, -kFullWeight / 2};

// Where main effects part the classes, few neighbours are misses, and so they show little. All
// pairs then take over, as the correlation of distance with missing rises past 0.1.
double main_share(double separation) { return std::clamp(2 * (separation - 0.1), 0.0, 0.9); }

}  // namespace

size_t Links::end_after(size_t begin, size_t count, size_t end) const {
  const size_t* const first = starts.data();
  return std::lower_bound(first + begin + 1, first + end, first[begin] + count) - first;
}

LinkFinder::LinkFinder(const Rule& rule, const Outcome& one_class, const Kernels& kernels,
                       const Spread& spread, size_t workers)
    : kernels_(kernels),
      spread_(spread),
      rows_(one_class.rows()),
      found_(workers),
      weights_(rows_ * rows_),
      evidence_(rows_) {
  for (size_t worker = 0; worker < workers; ++worker)
    finders_.emplace_back(rule, one_class, Moments{}, kernels);
}

void LinkFinder::add(Row target, double* distances, size_t worker) {
  Evidence& evidence = evidence_[target];
  evidence.square = spread_.shares.at(target, 0);
  evidence.separation = separation(target, distances);
  weigh_neighbours(target, distances, worker);
  for (const int sign : {1, -1}) add_variation(target, sign, evidence);
}

double LinkFinder::separation(Row target, const double* distances) const {
  const Moments moments = kernels_.moments(distances, rows_);
  const double sigma = deviation(moments);
  if (!(sigma > kTolerance)) return 0;
  double sum = 0;
  for (size_t column = 0; column < spread_.observed.n_cols; ++column) {
    const double* const residuals = spread_.observed.colptr(column);
    double product = 0;
    for (size_t row = 0; row < rows_; ++row) {
      if (!std::isnan(distances[row])) product += residuals[row] * (moments.mean - distances[row]);
    }
    sum += residuals[target] * product;
  }
  return sum / sigma / moments.count;
}

// Copies of the target are near, but take nobody's place: among them alone no feature differs.
void LinkFinder::weigh_neighbours(Row target, double* distances, size_t worker) {
  std::int8_t* const weights = &weights_[target * rows_];
  for (size_t row = 0; row < rows_; ++row) {
    if (distances[row] <= kTolerance) {
      weights[row] = static_cast<std::int8_t>(kFullWeight);
      distances[row] = kMissing;
    }
  }
  finders_[worker].find(target, 1, distances, found_[worker]);
  // The near set comes last, as a top-up may reach into the far one.
  for (const size_t set : {1, 0}) {
    const Side& side = found_[worker].contrasts[set].hits;
    for (const Run& run : side.runs) {
      const Neighbours neighbours = side.neighbours(target, run, 1);
      for (size_t index = 0; index < neighbours.count; ++index) {
        const double size = std::abs(kSetWeights[set]) * weight_of(neighbours, index);
        const int rounded = std::max(1, static_cast<int>(size));
        weights[neighbours.rows[index]] =
            static_cast<std::int8_t>(kSetWeights[set] > 0 ? rounded : -rounded);
      }
    }
  }
}

// For the set whose weights have this sign.
void LinkFinder::add_variation(Row target, int sign, Evidence& evidence) const {
  const std::int8_t* const weights = &weights_[target * rows_];
  for (size_t column = 0; column < spread_.observed.n_cols; ++column) {
    const double* const observed = spread_.observed.colptr(column);
    const double* const usual = spread_.usual_squares.colptr(column);
    double mass = 0;
    double sum = 0;
    double squares = 0;
    double usual_squared_sum = 0;
    double usual_squares = 0;
    for (size_t row = 0; row < rows_; ++row) {
      const double weight = std::max(0, sign * weights[row]);
      mass += weight;
      sum += weight * observed[row];
      squares += weight * observed[row] * observed[row];
      usual_squared_sum += weight * weight * usual[row];
      usual_squares += weight * usual[row];
    }
    if (mass == 0) return;
    if (sign > 0) evidence.near_weight = mass;
    evidence.variation += observed[target] * observed[target] * (squares - sum * sum / mass);
    evidence.usual_variation += usual[target] * (usual_squares - usual_squared_sum / mass);
  }
}

Links LinkFinder::finish(Executor& executor) const {
  const auto total = [&](double Evidence::*field) {
    return std::accumulate(evidence_.begin(), evidence_.end(), 0.0,
                           [&](double sum, const Evidence& one) { return sum + one.*field; });
  };
  const double near_weight = total(&Evidence::near_weight);
  const double square = total(&Evidence::square);
  const double usual_variation = total(&Evidence::usual_variation);
  const double share = square > 0 ? main_share(total(&Evidence::separation) / square) : 0;
  const double excess = usual_variation > 0 ? total(&Evidence::variation) / usual_variation - 1 : 0;
  // Both parts answer alike to a main effect, and the statistic's sd is near that of a diff.
  const auto rows = static_cast<double>(rows_);
  const double unit = rows / std::sqrt(std::max(near_weight, 1.0) * kFullWeight);
  Links links{{},
              {},
              static_cast<float>(unit * (1 - share)),
              static_cast<float>(unit * share * 2 * near_weight / rows / (rows - 1)),
              share,
              1 + (1 - share) * std::max(excess, 0.0)};
  list_links(share > 0, links, executor);
  return links;
}

void LinkFinder::list_links(bool all_pairs, Links& links, Executor& executor) const {
  const auto for_each_link = [&](const auto& visit) {
    const auto work = static_cast<double>(rows_ * rows_);
    run_in_steps(executor, rows_, kWordBits, work, [&](size_t row, size_t /*worker*/) {
      size_t index = 0;
      for (Row earlier = 0; earlier < row; ++earlier) {
        const Link link{earlier, weights_[row * rows_ + earlier], weights_[earlier * rows_ + row]};
        if (all_pairs || link.for_later != 0 || link.for_earlier != 0) visit(row, index++, link);
      }
    });
  };
  std::vector<size_t>& starts = links.starts;
  starts.resize(rows_ + 1);
  for_each_link([&](size_t row, size_t index, Link /*link*/) { starts[row + 1] = index + 1; });
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  links.links.resize(starts.back());
  for_each_link(
      [&](size_t row, size_t index, Link link) { links.links[starts[row] + index] = link; });
}

}  // namespace multisurf
