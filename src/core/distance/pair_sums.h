// For some targets and all rows, the weighted sums of differences and of shared features.
#ifndef MULTISURF_CORE_DISTANCE_PAIR_SUMS_H
#define MULTISURF_CORE_DISTANCE_PAIR_SUMS_H

#include "core/distance/distances.h"
#include "core/layout/panel_set.h"

namespace multisurf {

class PairSums final : public Distances {
 public:
  PairSums(const PanelSet& panels, bool euclidean);

  void compute_block(const PanelSet& panels, Rows targets, PanelReader& reader, Executor& executor);
  // Every pair at once is half the work, and features can be taken out of it again.
  void compute_all(const PanelSet& panels, PanelReader& reader, Executor& executor);
  void subtract(const PanelSet& panels, PanelReader& reader, Executor& executor);

  bool is_rough() const { return rough_; }
  size_t bytes() const { return sums_->n_elem * sizeof(double); }
  static size_t pair_bytes(const PanelSet& panels) {
    return (panels.any_gaps() ? 2 : 1) * sizeof(double);
  }

 private:
  size_t matrices() const { return gaps_ ? 2 : 1; }
  size_t cells() const { return sums_->n_elem / matrices(); }

  void read_others(size_t index, Row target, double* out) const override;
  Tile whole(Rows targets, double sign) const;
  void add_by_tiles(const PanelSet& panels, const Tile& all, PanelReader& reader,
                    Executor& executor);
  void add_by_panels(const PanelSet& panels, const Tile& all, size_t shares, PanelReader& reader,
                     Executor& executor);
  void add_panel(const Panel& panel, const char* data, const Tile& tile, double* sums) const;
  void clear(const Tile& tile, double* sums) const;
  void mirror(const Tile& tile) const;

  const FeatureTable& table_;
  bool euclidean_;
  bool gaps_;
  bool rough_;
  std::vector<Row> all_rows_;  // empty for a block
  double complete_weight_ = 0;
  // A column a target for the differences and then, with gaps, one for the shared features.
  Workspace sums_;
};

}  // namespace multisurf

#endif
