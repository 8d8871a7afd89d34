#include "core/neighbours/nearest.h"

#include <algorithm>
#include <cmath>

namespace multisurf {
namespace {

// Candidates reach this far past the bound, so that a tie at the bound is nearly always whole.
constexpr double kMargin = 1e3 * kTolerance;

// The mean worth of `count` places that follow `ahead` others.
double mean_worth(size_t ahead, size_t count, size_t k, double decay) {
  const size_t last = std::min(ahead + count, k);
  if (std::isinf(decay)) return static_cast<double>(last - ahead) / static_cast<double>(count);
  double worth = 0;
  for (size_t place = ahead + 1; place <= last; ++place) {
    const double ratio = static_cast<double>(place) / decay;
    worth += std::exp(-ratio * ratio);
  }
  return worth / static_cast<double>(count);
}

}  // namespace

Rows Nearest::select(const double* keys, const Group& group, double low, double high) {
  Row* rows = selected_.reserve<Row>(round_up(size_of(group) + kSlack, 1024));
  size_t count = 0;
  for (const Range range : group) {
    count += kernels_.select(keys, range.begin, range.end, low, high, rows + count);
  }
  return {rows, count};
}

// The kth lowest of the minima of disjoint sets is at or above the kth lowest key, and close.
double Nearest::bound_on_kth(const double* keys, const Group& group, size_t k) {
  const size_t width = round_up(2 * k, kSlack);
  if (size_of(group) < 3 * width) return kInfinity;
  keys_.assign(width, kInfinity);
  for (const Range range : group) {
    kernels_.minima(keys + range.begin, range.end - range.begin, width, keys_.data());
  }
  std::nth_element(keys_.data(), &keys_[k - 1], keys_.data() + width);
  return keys_[k - 1];
}

Nearest::Tie Nearest::tie_at_kth(const double* keys, Rows candidates, size_t k) {
  keys_.resize(candidates.size);
  for (size_t index = 0; index < candidates.size; ++index) keys_[index] = keys[candidates[index]];
  double* kth = &keys_[std::min(k, candidates.size) - 1];
  std::nth_element(keys_.data(), kth, keys_.data() + keys_.size());
  Tie tie{*kth, *kth};
  for (bool grew = true; grew;) {
    const Tie before = tie;
    for (const double key : keys_) {
      if (std::max(tie.low - key, key - tie.high) > kTolerance) continue;
      tie = {std::min(tie.low, key), std::max(tie.high, key)};
    }
    grew = tie.low < before.low || tie.high > before.high;
  }
  return tie;
}

void Nearest::add_sorted(const double* keys, size_t k, double decay, Side& side) {
  std::sort(ahead_.begin(), ahead_.end(), [&](Row a, Row b) { return keys[a] < keys[b]; });
  for (size_t begin = 0, end = 1; begin < ahead_.size(); begin = end++) {
    while (end < ahead_.size() && keys[ahead_[end]] - keys[ahead_[end - 1]] <= kTolerance) ++end;
    std::sort(&ahead_[begin], ahead_.data() + end);
    side.add_run(&ahead_[begin], end - begin, mean_worth(begin, end - begin, k, decay));
  }
}

double Nearest::add(const double* keys, const Group& group, size_t k, double decay, Side& side) {
  const double reach = bound_on_kth(keys, group, k) + kMargin;
  Rows candidates = select(keys, group, -kInfinity, reach);
  if (candidates.size == 0) return kMissing;
  Tie tie = tie_at_kth(keys, candidates, k);
  if (tie.high + kTolerance >= reach) {
    candidates = select(keys, group, -kInfinity, kInfinity);
    tie = tie_at_kth(keys, candidates, k);
  }

  ahead_.resize(candidates.size);
  tied_.resize(candidates.size);
  size_t ahead = 0;
  size_t tied = 0;
  // Without branches: which way a row goes is a coin toss.
  for (size_t index = 0; index < candidates.size; ++index) {
    const Row row = ahead_[ahead] = tied_[tied] = candidates[index];
    const auto is_ahead = static_cast<size_t>(keys[row] < tie.low);
    ahead += is_ahead;
    tied += static_cast<size_t>(keys[row] <= tie.high) - is_ahead;
  }
  ahead_.resize(ahead);

  const double tie_worth = mean_worth(ahead, tied, k, decay);
  if (!std::isinf(decay)) {
    add_sorted(keys, k, decay, side);
  } else if (tie_worth == 1) {
    const Rows all = select(keys, group, -kInfinity, tie.high);
    side.add_run(all.data, all.size, 1);
    return tie.high;
  } else {
    side.add_run(ahead_.data(), ahead, 1);
  }
  side.add_run(tied_.data(), tied, tie_worth);
  return tie.high;
}

}  // namespace multisurf
