// Owns the selection, and the distances of all its pairs for as long as they stay right.
#ifndef MULTISURF_CORE_DISTANCE_CACHE_H
#define MULTISURF_CORE_DISTANCE_CACHE_H

#include <memory>
#include <optional>

#include "core/distance/pair_sums.h"

namespace multisurf {

class DistanceCache {
 public:
  // Computing distances takes up to `batch_bytes` beside them.
  DistanceCache(const FeatureTable& table, size_t batch_bytes)
      : table_(table), batch_bytes_(batch_bytes) {}

  void use(std::unique_ptr<GivenDistances> given) { given_ = std::move(given); }
  // If this only drops features, distances that are held are updated where that is cheaper.
  void select(Selection next, Executor& executor);
  const Selection& selection() const { return selection_; }
  // What the distances are computed from: nothing, if they are given.
  PanelSet panels(bool rough) const { return panels_of(selection_, rough); }

  // All distances, if they are given or held; otherwise null.
  const Distances* held() const;
  bool holds_rough() const { return all_ && all_->is_rough(); }
  // Computes them from panels(), unless they are held. They take rows * rows * pair_bytes().
  void hold(const PanelSet& panels, Executor& executor);
  double bytes() const { return all_ ? static_cast<double>(all_->bytes()) : 0; }
  std::unique_ptr<PairSums> release() { return std::move(all_); }
  // Takes back what release() gave, unless others have been computed since.
  void restore(std::unique_ptr<PairSums> all) {
    if (!all_) all_ = std::move(all);
  }

 private:
  PanelSet panels_of(const Selection& selection, bool rough) const;
  std::optional<Selection> worth_subtracting(const Selection& next) const;

  const FeatureTable& table_;
  size_t batch_bytes_;
  Selection selection_;
  std::unique_ptr<GivenDistances> given_;
  std::unique_ptr<PairSums> all_;
  size_t first_features_ = 0;  // when all_ was computed afresh
};

}  // namespace multisurf

#endif
