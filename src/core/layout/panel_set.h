// Panels are encoded when they are needed, or once if they are used often and there is room.
#ifndef MULTISURF_CORE_LAYOUT_PANEL_SET_H
#define MULTISURF_CORE_LAYOUT_PANEL_SET_H

#include <vector>

#include "core/layout/encoder.h"

namespace multisurf {

class PanelSet {
 public:
  PanelSet(const FeatureTable& table, std::vector<Panel> panels);

  const FeatureTable& table() const { return table_; }
  const Panel& operator[](size_t index) const { return panels_[index]; }
  const Panel* begin() const { return panels_.data(); }
  const Panel* end() const { return begin() + size(); }
  size_t size() const { return panels_.size(); }
  Range all() const { return {0, size()}; }
  size_t bytes(Range range) const { return offsets_[range.end] - offsets_[range.begin]; }
  size_t largest_bytes() const { return largest_bytes_; }
  double pair_cost(Range range, double neighbours = 1) const;
  bool any_gaps() const;
  bool is_rough() const;

  // Whether a worker may encode a panel for itself: one stays in its cache, and there are enough.
  bool suits_one_worker() const { return largest_bytes_ <= (size_t{1} << 20U) && size() >= 32; }
  // Memory that each worker of a PanelReader takes.
  size_t worker_bytes() const;

  void keep(Executor& executor);

 private:
  friend class PanelReader;

  const FeatureTable& table_;
  std::vector<Panel> panels_;
  std::vector<size_t> offsets_;
  size_t largest_bytes_ = 0;
  Buffer kept_;
};

// Hands out encoded panels, of one set at a time.
class PanelReader {
 public:
  // A batch takes at most `batch_bytes`, or one panel.
  explicit PanelReader(size_t batch_bytes) : batch_bytes_(batch_bytes) {}
  size_t batch_bytes() const { return batch_bytes_; }

  // The workers together encode a batch of panels from `begin` on, which all may then fetch. It
  // takes `least_bytes`, if it may.
  Range load(const PanelSet& panels, size_t begin, size_t least_bytes, Executor& executor);
  // Instead of that, lets each worker encode what it fetches. The batch is all the panels.
  Range load_none(const PanelSet& panels, Executor& executor);
  const char* fetch(size_t index, size_t worker);

 private:
  friend class PanelSet;
  struct Worker {
    Encoder encoder;
    Buffer panel;
  };

  void encode(const PanelSet& panels, Range batch, Buffer& buffer, Executor& executor);

  size_t batch_bytes_;
  const PanelSet* panels_ = nullptr;
  std::vector<Worker> workers_;
  Range loaded_{0, 0};
  Buffer batch_;
};

}  // namespace multisurf

#endif
