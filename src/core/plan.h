// How a pass fits into its memory. Nothing in a plan depends on the number of threads.
#ifndef MULTISURF_CORE_PLAN_H
#define MULTISURF_CORE_PLAN_H

#include <optional>

#include "core/score/accumulator.h"

namespace multisurf {

// Roughly, in cycles for each pair of rows.
constexpr double kRuleCost = 2;

struct Plan {
  // Each worker takes small blocks through every step while they are in its cache. Otherwise the
  // workers share each step of one large block.
  bool streamed = false;
  bool all_distances = false;
  // Distances are rough, and the few targets for which that could matter get a pass of their own.
  bool rough = false;
  bool keep_panels = false;
  bool keep_strips = false;
  Weighing weighing = Weighing::kRuns;
  size_t block = 0;    // targets
  size_t workers = 0;  // at most
};

// Choices that a test or a benchmark makes in the planner's place. They hold where they can.
struct Forced {
  std::optional<DiscreteStrips> discrete;
  std::optional<bool> streamed;
  std::optional<bool> all_distances;
  std::optional<bool> rough;
  std::optional<Weighing> weighing;
};

struct Demand {
  const PanelSet& panels;  // exact; empty if the distances are given
  const PanelSet& strips;
  Statistic statistic;
  Forecast forecast;
  size_t targets;
  double max_bytes;
  double reserved;  // of those, for the caller
  Forced forced;
};

// The memory that is set aside for a batch of panels.
inline size_t batch_bytes(double max_bytes) {
  return static_cast<size_t>(std::min(max_bytes / 8, 0x1p28));
}

DiscreteStrips choose_strips(const FeatureTable& table, const Statistic& statistic,
                             const Forecast& forecast, const Forced& forced);
// Throws a Refusal that gives the least memory that would do.
Plan make_plan(const Demand& demand);

}  // namespace multisurf

#endif
