// The k rows with the lowest keys, with tied rows sharing their places.
#ifndef MULTISURF_CORE_NEIGHBOURS_NEAREST_H
#define MULTISURF_CORE_NEIGHBOURS_NEAREST_H

#include <vector>

#include "core/base/buffer.h"
#include "core/data/outcome.h"
#include "core/neighbours/neighbourhood.h"

namespace multisurf {

class Nearest {
 public:
  explicit Nearest(const Kernels& kernels) : kernels_(kernels) {}

  // Adds runs to `side`. Place r is worth exp(-(r / decay)^2) up to k. NaN keys take no place.
  // Returns the key in the last place, or NaN if there is none.
  double add(const double* keys, const Group& group, size_t k, double decay, Side& side);
  // The group's rows with low <= key <= high; they last until the next call.
  Rows select(const double* keys, const Group& group, double low, double high);

 private:
  struct Tie {
    double low;
    double high;
  };

  double bound_on_kth(const double* keys, const Group& group, size_t k);
  Tie tie_at_kth(const double* keys, Rows candidates, size_t k);
  void add_sorted(const double* keys, size_t k, double decay, Side& side);

  const Kernels& kernels_;
  Buffer selected_;
  std::vector<double> keys_;
  std::vector<Row> ahead_;
  std::vector<Row> tied_;
};

}  // namespace multisurf

#endif
