#include "core/interactions/anchor.h"

#include <algorithm>
#include <numeric>

namespace multisurf {

CellRows::CellRows(size_t rows) : rows_(rows + kSlack), starts_{0, rows, rows} {
  std::iota(rows_.begin(), rows_.end(), 0);
}

void CellRows::split(const CellRows& whole, const RowGroups& groups, const Level* levels,
                     size_t count, const Kernels& kernels) {
  const size_t rows = groups.rows.size();
  auto* const keys = keys_.reserve<double>(rows);
#pragma GCC unroll 8
  for (size_t place = 0; place < rows; ++place)
    keys[place] = levels[groups.rows[whole.rows_[place]]];
  Row* end = rows_.data();
  const auto append = [&](size_t cell, Level low, Level high) {
    const size_t found =
        kernels.select(keys, whole.starts_[cell], whole.starts_[cell + 1], low, high, end);
    end = std::transform(end, end + found, end, [&](Row place) { return whole.rows_[place]; });
  };
  first_levels_ = whole.count() == 1 ? count : whole.count();
  starts_.assign(1, 0);
  for (size_t cell = 0; cell < whole.count() * count; ++cell) {
    append(cell / count, cell % count, cell % count);
    starts_.push_back(end - rows_.data());
  }
  // What is left has a gap in this feature, or had one before.
  for (size_t cell = 0; end != &rows_[rows]; ++cell) {
    Row* const middle = end;
    append(cell, cell < whole.count() ? kNoLevel : 0, kNoLevel);
    std::inplace_merge(&rows_[starts_.back()], middle, end);
  }
  starts_.push_back(rows);
}

void Anchor::list(const RowGroups& groups, const CellRows& cells) {
  const size_t count = cells.count();
  size_t largest = 0;
  for (size_t cell = 1; cell < count; ++cell) {
    if (cells[cell].size > cells[largest].size) largest = cell;
  }
  const size_t unlisted = count == 1 ? count : largest;
  rows_.clear();
  runs_.clear();
  first_run_.assign(1, 0);
  totals_.assign((count + 1) * 2 * groups.responses, 0);
  for (size_t cell = 0; cell <= count; ++cell) {
    if (cell != unlisted) add_cell(groups, cells[cell], &totals_[cell * 2 * groups.responses]);
    first_run_.push_back(static_cast<Row>(runs_.size()));
  }
  view_ = {cells.first_levels(), count / cells.first_levels(),
           groups.responses,     unlisted,
           rows_.data(),         runs_.data(),
           first_run_.data(),    totals_.data()};
}

void Anchor::add_cell(const RowGroups& groups, Rows rows, float* totals) {
  const size_t width = 2 * groups.responses;
  const Row* begin = rows.begin();
  for (size_t group = 0; begin < rows.end(); ++group) {
    const Row* next = std::lower_bound(begin, rows.end(), groups.ends[group]);
    const float* values = &groups.values[group * width];
    for (size_t at = 0; at < width; ++at)
      totals[at] += static_cast<float>(next - begin) * values[at];
    while (begin < next) {
      const size_t count = std::min<size_t>(next - begin, kLongestRun);
      const size_t padded = round_up(count, kRunStep);
      runs_.push_back({values, *begin, static_cast<Row>(rows_.size()), static_cast<Row>(padded)});
      rows_.insert(rows_.end(), begin, begin + count);
      // Padding is the row past the last.
      rows_.insert(rows_.end(), padded - count, static_cast<Row>(groups.rows.size()));
      begin += count;
    }
  }
}

size_t Anchor::most_runs(const RowGroups& groups, size_t cells) {
  const size_t rows = groups.rows.size();
  return std::min(groups.ends.size() * (cells + 1), rows) + rows / kLongestRun + 1;
}

double Anchor::most_bytes(const RowGroups& groups, size_t cells) {
  const size_t run_bytes = sizeof(RowRun) + kRunStep * sizeof(Row);
  const size_t numbers = groups.rows.size() + (2 * groups.responses + 1) * (cells + 1);
  return static_cast<double>(most_runs(groups, cells) * run_bytes + numbers * sizeof(Row));
}

}  // namespace multisurf
