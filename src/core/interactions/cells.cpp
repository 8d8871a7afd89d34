#include "core/interactions/cells.h"

#include <algorithm>

namespace multisurf {

std::vector<arma::mat> sum_cells(const Factors& factors, const std::vector<FeatureSet>& sets,
                                 size_t order, const arma::mat& values, Executor& executor) {
  const auto work = static_cast<double>(4 * values.n_elem * sets.size());
  executor.begin(sets.size(), work);
  auto readers = per_worker<Factors::Reader>(executor, factors);
  std::vector<arma::mat> sums(sets.size());
  executor.run(sets.size(), work, [&](size_t set, size_t worker) {
    const size_t count = factors.cells(sets[set], order);
    std::vector<size_t> cells(factors.rows());
    for (size_t place = 0, step = 1; place < order; step *= factors.levels(sets[set][place++])) {
      const Level* levels = readers[worker].levels(sets[set][place], Gaps::kKept);
      for (size_t row = 0; row < cells.size(); ++row)
        cells[row] += levels[row] == kNoLevel ? count : step * levels[row];
    }
    sums[set].zeros(values.n_rows, count);
    for (size_t row = 0; row < cells.size(); ++row) {
      for (size_t value = 0; value < values.n_rows && cells[row] < count; ++value)
        sums[set].at(value, cells[row]) += values.at(value, row);
    }
  });
  return sums;
}

}  // namespace multisurf
