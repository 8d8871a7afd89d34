#include "core/distance/cache.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace multisurf {

PanelSet DistanceCache::panels_of(const Selection& selection, bool rough) const {
  return {table_, given_ ? std::vector<Panel>() : distance_panels(table_, selection, rough)};
}

// The dropped features, if the held distances can lose them cheaply and without losing accuracy.
std::optional<Selection> DistanceCache::worth_subtracting(const Selection& next) const {
  const std::vector<Column>& now = selection_.columns;
  const bool only_drops =
      all_ && next.weights == selection_.weights && next.euclidean == selection_.euclidean &&
      std::includes(now.begin(), now.end(), next.columns.begin(), next.columns.end());
  if (!only_drops || 2 * next.columns.size() <= now.size()) return std::nullopt;
  const auto any = [&](const auto& has) { return std::any_of(now.begin(), now.end(), has); };
  // Counts are exact. Rounding error in other sums would grow beside what is left of them, spoil
  // the root of a sum near 0, and hide that weights add up to none.
  const bool inexact =
      any([&](Column column) { return table_[column].type == FeatureType::kContinuous; });
  if (any([&](Column column) { return next.weights[column] != 1; }) ||
      (inexact && (next.euclidean || 16 * next.columns.size() < first_features_))) {
    return std::nullopt;
  }
  Selection dropped = next;
  dropped.columns.clear();
  std::set_difference(now.begin(), now.end(), next.columns.begin(), next.columns.end(),
                      std::back_inserter(dropped.columns));
  return dropped;
}

void DistanceCache::select(Selection next, Executor& executor) {
  const std::optional<Selection> dropped = worth_subtracting(next);
  // An interrupt must not leave half-updated distances behind.
  std::unique_ptr<PairSums> all = std::move(all_);
  selection_ = std::move(next);
  if (!dropped) return;
  const PanelSet panels = panels_of(*dropped, all->is_rough());
  executor.begin(executor.workers(), static_cast<double>(table_.rows() * table_.rows()) *
                                         panels.pair_cost(panels.all()) / 2);
  PanelReader reader(batch_bytes_);
  all->subtract(panels, reader, executor);
  all_ = std::move(all);
}

const Distances* DistanceCache::held() const {
  if (given_) return given_.get();
  return all_.get();
}

void DistanceCache::hold(const PanelSet& panels, Executor& executor) {
  if (held() != nullptr) return;
  PanelReader reader(batch_bytes_);
  auto all = std::make_unique<PairSums>(panels, selection_.euclidean);
  all->compute_all(panels, reader, executor);
  all_ = std::move(all);
  first_features_ = selection_.columns.size();
}

}  // namespace multisurf
