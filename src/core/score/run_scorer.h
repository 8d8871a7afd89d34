// Scores packed and real strips from the runs of neighbours themselves, by any statistic.
#ifndef MULTISURF_CORE_SCORE_RUN_SCORER_H
#define MULTISURF_CORE_SCORE_RUN_SCORER_H

#include <vector>

#include "core/base/matrix.h"
#include "core/layout/panel.h"
#include "core/neighbours/neighbourhood.h"

namespace multisurf {

class RunScorer {
 public:
  RunScorer(const Statistic& statistic, const Forecast& forecast)
      : statistic_(statistic), forecast_(forecast) {}

  // `totals` has strip.places() places for each of the statistic's terms.
  void score(const Panel& strip, const void* data, Neighbourhoods targets, double* totals);

 private:
  // The sums are complete only after flush().
  void queue(const Neighbours& run, SideSums out);
  void flush();

  void add_side(Row target, const Side& side, SideSums out);
  void add_pooled(Row target, const Side& side, double* totals);
  void add_with_gaps(Neighbourhoods group, double* totals);

  Statistic statistic_;
  Forecast forecast_;
  const Panel* strip_ = nullptr;
  const void* data_ = nullptr;
  std::vector<RunSums> queued_;
  Workspace sides_;  // four columns for each contrast; all 0 between uses
  size_t side_cells_ = 0;
};

}  // namespace multisurf

#endif
