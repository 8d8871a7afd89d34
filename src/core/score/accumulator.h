// Adds what a block of neighbourhoods contributes to every feature's terms.
#ifndef MULTISURF_CORE_SCORE_ACCUMULATOR_H
#define MULTISURF_CORE_SCORE_ACCUMULATOR_H

#include <vector>

#include "core/layout/panel_set.h"
#include "core/score/carrier_scorer.h"
#include "core/score/run_scorer.h"

namespace multisurf {

// The most cycles in a task, which cannot be interrupted.
constexpr double kTaskCost = 3e8;

// How the strips that can take sheets get their weights. Folding needs all rows as one block.
enum class Weighing : std::uint8_t { kRuns, kSheets, kFolded };

// What stays the same for every block.
struct Scoring {
  const PanelSet& strips;
  Statistic statistic;
  Forecast forecast;
  Weighing weighing;
  std::vector<size_t> offsets;  // where each strip's terms start in the totals, then their end

  Scoring(const PanelSet& strips, const Statistic& statistic, const Forecast& forecast,
          Weighing weighing);
  size_t totals_size() const { return offsets.back(); }
  double pair_cost(Range range) const { return strips.pair_cost(range, forecast.share); }
  // The totals with a row for each column of the table, and a column for each term.
  arma::mat by_column(const arma::vec& totals) const;
};

class Accumulator {
 public:
  Accumulator(const Scoring& scoring, PanelReader& reader, size_t workers);

  void add(Neighbourhoods block, Executor& executor, arma::vec& totals);

 private:
  // NOLINTNEXTLINE(bugprone-exception-escape): Armadillo's moves are not marked noexcept
  struct Worker {
    RunScorer runs;
    CarrierScorer carriers;
  };

  size_t targets_per_task(size_t targets, bool shared) const;
  void score(size_t index, Neighbourhoods targets, const Sheet* sheets, size_t worker,
             double* totals);

  const Scoring& scoring_;
  PanelReader& reader_;
  SheetMaker sheets_;
  std::vector<Worker> workers_;
  Workspace by_part_;
};

}  // namespace multisurf

#endif
