// One data set, scored any number of times: encode, distances, neighbour rule, accumulate.
#ifndef MULTISURF_CORE_ENGINE_H
#define MULTISURF_CORE_ENGINE_H

#include <optional>
#include <utility>
#include <vector>

#include "core/distance/cache.h"
#include "core/pass.h"
#include "core/permute/permutation_test.h"

namespace multisurf {

// A pass's totals, and how it went about them.
// NOLINTNEXTLINE(bugprone-exception-escape): Armadillo's moves are not marked noexcept
struct Answer {
  Totals totals;
  Plan plan;
  DiscreteStrips discrete;
};

class Engine {
 public:
  Engine(Source source, Reading reading, const Kernels& kernels, double max_bytes,
         Executor& executor)
      : table_(std::move(source), std::move(reading), kernels, max_bytes, executor),
        max_bytes_(max_bytes),
        cache_(table_, batch_bytes(max_bytes)) {}

  const FeatureTable& features() const { return table_; }
  const Scored& scored() const { return scored_; }
  DistanceCache& distances() { return cache_; }
  double max_bytes() const { return max_bytes_; }

  void select(Selection selection, Scored scored, Executor& executor);
  // Visits the distances of `targets`, at `pair_cost` each, with `reserved` bytes left alone.
  void visit_distances(Rows targets, double reserved, double pair_cost, Executor& executor,
                       const Pass::Visit& visit);
  // The moments of the distances of `part` of the targets, which some rules need first.
  Moments moments(Rows part, Executor& executor);
  // What `part` of the targets contributes. `global` may be left out if that is all of them.
  Answer score(const Question& question, Rows part, std::optional<Moments> global,
               const Forced& forced, Executor& executor);
  // Links the neighbours that `question`, of one class, finds. The distances are then let go.
  void start_test(const Question& question, const Design& design, Executor& executor);
  // Throws unless it has been started.
  PermutationTest& test() { return test_.value(); }

 private:
  Plan plan_distances(const PanelSet& panels, Rows part, double reserved) const;
  Answer score_once(const Question& question, Rows part, std::optional<Moments> global,
                    Forced forced, double reserved, Executor& executor);
  Pass begin(const Plan& plan, PanelSet& panels, Rows part, double sweeps, double pair_cost,
             Executor& executor);

  FeatureTable table_;
  double max_bytes_;
  DistanceCache cache_;
  Scored scored_;
  std::optional<PermutationTest> test_;
};

}  // namespace multisurf

#endif
