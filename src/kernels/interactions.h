// The contract between the search for interactions and its vector kernels.
//
// A set is an *anchor*, its first one or two features, and a *partner*, its last. The anchor parts
// the rows into cells. A *block* holds a bit for each of many partners side by side, so adding up
// the rows of one cell counts that cell for all of them at once.
#ifndef MULTISURF_KERNELS_INTERACTIONS_H
#define MULTISURF_KERNELS_INTERACTIONS_H

#include "types.h"

namespace multisurf {

using Level = std::uint8_t;
constexpr Level kNoLevel = 255;  // a missing value

constexpr size_t kMarkBits = 32;
constexpr size_t kRunStep = 8;       // runs are padded to this with the block's empty row
constexpr size_t kLongestRun = 248;  // so that a count fits a byte
constexpr size_t kColumnStep = 8;    // dense columns are padded to this with zeros

// Neighbouring partners' counts then come out of the same vector.
constexpr unsigned mark_bit(size_t place) {
  return static_cast<unsigned>(place % 4 * 8 + place / 4);
}

// Floats for the tables of an anchor with so many `cells`, and partners with so many `levels`.
constexpr size_t table_scratch(size_t cells, size_t levels, size_t block_width) {
  return 10 * (cells + 2) * levels * block_width / kMarkBits;
}

// Bits as [row][plane][block_width], and a last row without any. The planes mark the levels from 1
// on, and then the gaps, if there are any. With m = block_width / kMarkBits, partner f is bit
// mark_bit(f / m) of a plane's 32-bit word f % m.
struct PartnerBlock {
  const std::uint32_t* marks;
  size_t levels;
  bool gaps;
  const float* totals;  // over all rows, as [response][level][score, weight][block_width]

  constexpr size_t planes() const { return levels - (gaps ? 0 : 1); }
};

// Rows that lie in one cell and have the same score and weight.
struct RowRun {
  const float* values;  // [response][score, weight]; whole numbers, whose sums are exact
  Row first_row;
  Row place;  // in the anchor's list of rows
  Row count;
};

// The rows of each cell, and last those where the anchor has a gap.
struct AnchorRows {
  size_t first_levels;
  size_t second_levels;  // 1 for an anchor of one feature
  size_t responses;
  size_t unlisted;  // the cell that has no runs, and gets what the others leave of the totals
  const Row* rows;
  const RowRun* runs;    // one cell after another
  const Row* first_run;  // of each cell, and the end
  const float* totals;   // [cell][response][score, weight]

  constexpr size_t cells() const { return first_levels * second_levels; }
};

struct ScreenedPartner {
  std::uint32_t partner;
  float statistic;
  float df;  // for one response; below 1 if the table has too few cells
};

// Columns of doubles, one after another.
struct DenseColumns {
  const double* values;
  size_t rows;  // a multiple of kColumnStep
  size_t count;
};

struct InteractionKernels {
  size_t block_width;

  // Sets `bit` of marks[row] where levels[row] is `level`. `count` is a multiple of 64.
  void (*mark_level)(const Level* levels, size_t count, Level level, unsigned bit,
                     std::uint32_t* marks);
  // `counts` has block_width bytes for each run and plane: how many of the run's rows each partner
  // marks. This writes those of the runs that start in [begin, end).
  void (*count_runs)(const PartnerBlock& block, const AnchorRows& anchor, size_t begin, size_t end,
                     std::uint8_t* counts);
  // A block's totals, from the counts of an anchor whose cell 0 lists every row.
  void (*total_block)(const PartnerBlock& block, const AnchorRows& anchor,
                      const std::uint8_t* counts, float* scratch, float* totals);
  // Each partner's statistic is the sum over its table of score^2 / weight, after the margins have
  // been taken out once each, which bounds the weighted least-squares statistic from above. Lists
  // the partners that reach `least`, from [begin, end) and perhaps beside it.
  size_t (*screen_partners)(const PartnerBlock& block, const AnchorRows& anchor,
                            const std::uint8_t* counts, size_t begin, size_t end, float least,
                            float* scratch, ScreenedPartner* found);

  // out[row] = 1 where levels[row] is `level`, and else 0. `count` is a multiple of kColumnStep.
  void (*indicate)(const Level* levels, size_t count, Level level, double* out);
  // out = t(a) %*% (weights * b), by columns; `weights` may be null. If a and b are the same, only
  // the upper triangle is of use.
  void (*cross_product)(DenseColumns a, DenseColumns b, const double* weights, double* out);
  // out = columns %*% coefficients
  void (*combine_columns)(DenseColumns columns, const double* coefficients, double* out);
  // The multinomial log-likelihood. `counts` and `shares` have a column more than `predictors` and
  // `residuals`, for the reference class.
  double (*fit_logit)(DenseColumns predictors, const double* counts, double* shares,
                      double* residuals);
  // out = exp(values - top), where `top` is at least the largest.
  void (*exponentials)(const double* values, size_t count, double top, double* out);
  double (*sum_logarithms)(const double* values, size_t count);
};

}  // namespace multisurf

#endif
