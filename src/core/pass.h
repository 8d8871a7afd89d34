// One sweep over some targets, in the blocks that a plan sets.
#ifndef MULTISURF_CORE_PASS_H
#define MULTISURF_CORE_PASS_H

#include <deque>
#include <functional>
#include <vector>

#include "core/distance/pair_sums.h"
#include "core/neighbours/rule.h"
#include "core/plan.h"

namespace multisurf {

// NOLINTNEXTLINE(bugprone-exception-escape): Armadillo's moves are not marked noexcept
struct Question {
  Rule rule;
  Outcome outcome;
  std::vector<Row> targets;  // ascending
};

// NOLINTNEXTLINE(bugprone-exception-escape): as above
struct Totals {
  arma::mat terms;  // a row for each column of the table; they add over parts of the targets
  std::vector<Tally> tallies;
};

class Pass {
 public:
  // Distances are read from `held` or, if that is null, computed from `panels`.
  Pass(const Plan& plan, const PanelSet& panels, bool euclidean, const Distances* held,
       size_t batch_bytes, Rows targets, Executor& executor);

  // Takes a target's index and its distances, which it may overwrite.
  using Visit = std::function<void(size_t index, double* distances, size_t worker)>;

  void visit_distances(double pair_cost, const Visit& visit);
  Moments moments();
  Totals score(const Scoring& scoring, const Question& question, const Moments& global);

 private:
  // A stream takes one block at a time through the steps. Each worker is one if the plan is
  // streamed, and otherwise all of them share one.
  size_t streams() const { return plan_.streamed ? executor_.workers() : 1; }
  using BlockTask =
      std::function<void(size_t block, Rows targets, size_t stream, Executor& executor)>;
  void for_each_block(Range blocks, double pair_cost, const BlockTask& task);

  void for_each_target(Rows targets, size_t stream, double pair_cost, Executor& executor,
                       const Visit& visit);

  const Plan& plan_;
  const PanelSet& panels_;
  const Distances* held_;
  Rows targets_;
  Executor& executor_;
  std::deque<PanelReader> readers_;  // by stream
  std::deque<PairSums> blocks_;      // the same
  Workspace distances_;              // a column for each worker
};

}  // namespace multisurf

#endif
