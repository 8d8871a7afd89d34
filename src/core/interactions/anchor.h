// Lists the rows in each cell of an anchor, as the kernels take them.
#ifndef MULTISURF_CORE_INTERACTIONS_ANCHOR_H
#define MULTISURF_CORE_INTERACTIONS_ANCHOR_H

#include <vector>

#include "core/base/buffer.h"
#include "core/base/span.h"
#include "kernels/kernels.h"

namespace multisurf {

// The screen gives all rows of a group the same scores and weights, and numbers the rows in the
// order of the groups.
struct RowGroups {
  std::vector<Row> rows;  // of the table, one group after another
  std::vector<Row> ends;
  std::vector<float> values;  // [group][response][score, weight]
  size_t responses;
};

// The rows by cell, and last those with a gap. They ascend within each.
class CellRows {
 public:
  // Memory that they take for each row.
  static constexpr size_t kRowBytes = sizeof(Row) + sizeof(double);

  // All rows in one cell.
  explicit CellRows(size_t rows);
  // Splits each cell of `whole` by a feature's `count` levels, which are by row of the table.
  void split(const CellRows& whole, const RowGroups& groups, const Level* levels, size_t count,
             const Kernels& kernels);

  size_t count() const { return starts_.size() - 2; }
  size_t first_levels() const { return first_levels_; }
  Rows operator[](size_t cell) const {
    return {&rows_[starts_[cell]], starts_[cell + 1] - starts_[cell]};
  }

 private:
  std::vector<Row> rows_;
  std::vector<size_t> starts_;
  size_t first_levels_ = 1;
  Buffer keys_;
};

class Anchor {
 public:
  // The largest cell is left unlisted, unless it is the only one.
  void list(const RowGroups& groups, const CellRows& cells);

  const AnchorRows& rows() const { return view_; }
  size_t run_count() const { return runs_.size(); }

  static size_t most_runs(const RowGroups& groups, size_t cells);
  static double most_bytes(const RowGroups& groups, size_t cells);

 private:
  void add_cell(const RowGroups& groups, Rows rows, float* totals);

  AnchorRows view_{};
  std::vector<Row> rows_;
  std::vector<RowRun> runs_;
  std::vector<Row> first_run_;
  std::vector<float> totals_;
};

}  // namespace multisurf

#endif
