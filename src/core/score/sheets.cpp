#include "core/score/sheets.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

namespace multisurf {
namespace {

// Adds the weights of the rows below `end` to dense[(row - origin) * stride], and skips them.
void scatter(Neighbours& run, size_t origin, size_t end, size_t stride, double* dense) {
  const Neighbours own = run;
  size_t k = 0;
  for (; k < own.count && own.rows[k] < end; ++k)
    dense[(own.rows[k] - origin) * stride] += weight_of(own, k);
  skip(run, k);
}

// Adds the weights that a chunk's rows, as targets, give to those of `later` that follow them.
void scatter_from_other_end(Neighbourhoods earlier, Range later, arma::mat& chunk) {
  for (size_t index = 0; index < earlier.size; ++index) {
    const size_t begin = std::max<size_t>(later.begin, earlier[index].target + 1);
    earlier[index].for_each_run([&](Neighbours run) {
      skip(run,
           static_cast<size_t>(std::lower_bound(run.rows, run.rows + run.count, begin) - run.rows));
      scatter(run, later.begin, later.end, chunk.n_rows, chunk.memptr() + index);
    });
  }
}

}  // namespace

const Sheet* SheetMaker::make(Neighbourhoods all, bool folding, Executor& executor) {
  const size_t count = ceiling_ratio(all.size, kSheetTargets);
  if (sheets_.size() < count) sheets_.resize(count);
  executor.run(count, 3.0 * static_cast<double>(all.size * rows_), [&](size_t task, size_t worker) {
    // The wide end of a triangle goes first.
    const size_t index = count - 1 - task;
    fill(all, index * kSheetTargets, folding, workers_[worker], sheets_[index]);
  });
  return sheets_.data();
}

void SheetMaker::fill(Neighbourhoods all, size_t first, bool folding, Worker& worker,
                      Sheet& sheet) const {
  const Neighbourhoods own = all.part(first, kSheetTargets);
  const size_t reach = folding ? first + own.size : rows_;
  if (worker.chunk.empty()) worker.chunk.zeros(odd_lines(kChunkRows), kSheetTargets);
  worker.unread.clear();
  sheet.targets.clear();
  for (size_t index = 0; index < own.size; ++index) {
    sheet.targets.push_back(own[index].target);
    own[index].for_each_run([&](const Neighbours& run) { worker.unread.push_back({run, index}); });
  }
  sheet.starts.assign(1, 0);
  sheet.rows.reserve<std::uint8_t>(own.size * reach);
  sheet.weights.reserve<double>(own.size * reach);
  sheet.row_totals.zeros(reach);

  for (size_t row = 0; row < reach; row += kChunkRows) {
    for (auto& [run, index] : worker.unread) {
      const size_t end = std::min(row + kChunkRows, folding ? run.target : reach);
      scatter(run, row, end, 1, worker.chunk.colptr(index));
    }
    if (folding)
      scatter_from_other_end(all.part(row, std::min(+kChunkRows, reach - row)), {first, reach},
                             worker.chunk);
    drain(worker.chunk, row, sheet);
  }
}

// Moves the weights that are not 0 to the sheet.
void SheetMaker::drain(arma::mat& chunk, size_t first_row, Sheet& sheet) const {
  std::array<Row, kChunkRows + kSlack> found{};
  double* totals = sheet.row_totals.memptr() + first_row;
  for (size_t index = 0; index < sheet.targets.size(); ++index) {
    double* dense = chunk.colptr(index);
    std::uint8_t* rows = sheet.rows.reserve<std::uint8_t>(0) + sheet.starts.back();
    double* weights = sheet.weights.reserve<double>(0) + sheet.starts.back();
    size_t count = kernels_.select_outside(dense, kChunkRows, 0, 0, found.data());
    // Full lists are the quickest to score.
    if (count >= kChunkRows * 7 / 8 && first_row + kChunkRows <= sheet.row_totals.n_elem) {
      count = kChunkRows;
      std::iota(found.begin(), found.end(), 0);
    }
    double sum = 0;
    for (size_t k = 0; k < count; ++k) {
      const Row row = found[k];
      const double weight = std::exchange(dense[row], 0.0);
      rows[k] = static_cast<std::uint8_t>(row);
      weights[k] = weight;
      totals[row] += weight;
      sum += weight;
    }
    sheet.row_totals[sheet.targets[index]] += sum;
    sheet.starts.push_back(sheet.starts.back() + static_cast<Row>(count));
  }
}

}  // namespace multisurf
