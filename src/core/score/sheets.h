// Without gaps, a score is the sum of weight * diff over pairs of rows. A sheet holds those weights
// for a few targets, a chunk of rows at a time, so that the rows stay in the first-level cache.
// A diff is the same from both ends, so folding lets one visit serve both.
#ifndef MULTISURF_CORE_SCORE_SHEETS_H
#define MULTISURF_CORE_SCORE_SHEETS_H

#include <vector>

#include "core/base/executor.h"
#include "core/base/matrix.h"
#include "core/neighbours/neighbourhood.h"

namespace multisurf {

// NOLINTNEXTLINE(bugprone-exception-escape): Armadillo's moves are not marked noexcept
struct Sheet {
  std::vector<Row> targets;
  std::vector<Row> starts;
  Buffer rows;
  Buffer weights;
  arma::vec row_totals;  // for the rows that it reaches

  SheetView view() const {
    return {targets.data(),
            targets.size(),
            row_totals.n_elem,
            starts.data(),
            rows.data<std::uint8_t>(),
            weights.data<double>(),
            row_totals.memptr()};
  }
};

class SheetMaker {
 public:
  SheetMaker(const Kernels& kernels, size_t rows, size_t workers)
      : kernels_(kernels), rows_(rows), workers_(workers) {}

  // A sheet for each kSheetTargets of `all`. With `folding`, those are all rows, in order, and a
  // target keeps only the earlier rows, with the weights from both ends.
  const Sheet* make(Neighbourhoods all, bool folding, Executor& executor);

  // Memory that a sheet takes for each pair, at most, and a worker.
  static constexpr size_t kPairBytes = sizeof(double) + 2;
  static constexpr size_t kWorkerBytes = (kChunkRows + 8) * kSheetTargets * sizeof(double);

 private:
  struct Unread {
    Neighbours run;
    size_t index;  // of its target
  };
  // NOLINTNEXTLINE(bugprone-exception-escape): as above
  struct Worker {
    arma::mat chunk;  // a column a target; all 0 between uses
    std::vector<Unread> unread;
  };

  void fill(Neighbourhoods all, size_t first, bool folding, Worker& worker, Sheet& sheet) const;
  void drain(arma::mat& chunk, size_t first_row, Sheet& sheet) const;

  const Kernels& kernels_;
  size_t rows_;
  std::vector<Worker> workers_;
  std::vector<Sheet> sheets_;
};

}  // namespace multisurf

#endif
