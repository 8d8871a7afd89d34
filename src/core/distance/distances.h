// Distances from targets to all rows, wherever they come from.
#ifndef MULTISURF_CORE_DISTANCE_DISTANCES_H
#define MULTISURF_CORE_DISTANCE_DISTANCES_H

#include <algorithm>
#include <utility>
#include <vector>

#include "kernels/types.h"

namespace multisurf {

class Distances {
 public:
  virtual ~Distances() = default;

  // Writes the distances of a target, which is at `index` in its block, with NaN where there is
  // none. `out` has kSlack more places than there are rows.
  void read(size_t index, Row target, double* out) const {
    read_others(index, target, out);
    out[target] = kMissing;
  }

 private:
  virtual void read_others(size_t index, Row target, double* out) const = 0;
};

// The user's own, in the order of R's `dist`, over `size` rows of which `rows` are in use.
class GivenDistances final : public Distances {
 public:
  GivenDistances(const double* values, size_t size, double largest, std::vector<Row> rows)
      : values_(values), size_(size), largest_(largest), rows_(std::move(rows)) {}

 private:
  void read_others(size_t /*index*/, Row target, double* out) const override {
    for (size_t row = 0; row < rows_.size(); ++row) {
      const size_t low = std::min(rows_[row], rows_[target]);
      const size_t high = std::max(rows_[row], rows_[target]);
      if (low != high)
        out[row] = values_[low * (2 * size_ - low - 1) / 2 + high - low - 1] / largest_;
    }
  }

  const double* values_;
  size_t size_;
  double largest_;
  std::vector<Row> rows_;
};

}  // namespace multisurf

#endif
