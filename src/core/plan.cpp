#include "core/plan.h"

#include <algorithm>
#include <cmath>

#include "core/distance/pair_sums.h"
#include "core/neighbours/rule.h"

namespace multisurf {
namespace {

// Cycles a pair above which each of these pays for the bookkeeping that it takes.
constexpr double kAllDistancesCost = 12;
constexpr double kSheetCost = 16;
constexpr double kFoldCost = 12;

constexpr size_t kStreamedPairs = size_t{1} << 12U;
constexpr size_t kPlannedWorkers = 256;
constexpr size_t kManyWorkers = 64;

size_t how_many(double bytes, double each, size_t most) {
  return static_cast<size_t>(std::clamp(bytes / each, 1.0, static_cast<double>(most)));
}

// Spends the memory, a decision at a time. All sizes are in bytes.
class Planner {
 public:
  explicit Planner(const Demand& demand);
  Plan plan();

 private:
  double least() const { return worker_ + static_cast<double>(least_block_) * target(); }
  double target() const { return neighbours_ + (plan_.all_distances ? 0 : distances_); }

  void require_least() const;
  bool rough_pays() const;
  void use_sheets();
  bool try_streaming();
  bool try_folding();
  void share_blocks();

  const Demand& demand_;
  const FeatureTable& table_;
  size_t least_block_;
  double rows_;
  double batch_;
  double left_;
  double worker_;          // scratch for each worker
  double distances_;       // for each target
  double neighbours_;      // for each target
  double sheet_cost_ = 0;  // the work that sheets could speed up
  Plan plan_;
};

Planner::Planner(const Demand& demand)
    : demand_(demand),
      table_(demand.strips.table()),
      least_block_(table_.kernels().geometry.carrier_targets),
      rows_(static_cast<double>(table_.padded_rows())) {
  const auto batch_of = [&](const PanelSet& set) {
    return static_cast<double>(std::min(
        set.bytes(set.all()), std::max(set.largest_bytes(), batch_bytes(demand.max_bytes))));
  };
  batch_ = std::max(batch_of(demand.panels), batch_of(demand.strips));
  // Beside the table: the outcome, the totals in four stages of adding up, and a batch of panels.
  left_ = demand.max_bytes - demand.reserved - table_.bytes() - 128 * rows_ - batch_ -
          static_cast<double>(4 * demand.statistic.terms() * sizeof(double) * table_.columns());
  worker_ =
      rows_ * NeighbourFinder::kRowBytes +
      static_cast<double>(std::max(demand.panels.worker_bytes(), demand.strips.worker_bytes()));
  distances_ = demand.panels.size() == 0
                   ? 0
                   : rows_ * static_cast<double>(PairSums::pair_bytes(demand.panels));
  const Forecast& forecast = demand.forecast;
  const size_t entry = sizeof(Row) + (forecast.factors ? sizeof(double) : 0) +
                       (forecast.short_runs ? sizeof(Run) : 0);
  // Ties can make neighbours of all rows, and lists grow by doubling.
  neighbours_ = rows_ * static_cast<double>(entry) * std::clamp(3 * forecast.share, 1.0, 2.0) +
                sizeof(Neighbourhood);

  // Runs read a tall real strip from main memory for every few targets, and sheets for many.
  const double tallness = std::clamp(rows_ / 10000, 1.0, 6.0);
  bool carriers = false;
  for (const Panel& strip : demand.strips) {
    if (strip.takes_sheets() && !forecast.short_runs)
      sheet_cost_ +=
          strip.pair_cost(forecast.share) * (strip.layout == Layout::kRealStrip ? tallness : 1);
    if (strip.needs_sheets()) use_sheets();
    carriers = carriers || strip.layout == Layout::kCarrierStrip;
  }
  if (carriers) worker_ += static_cast<double>(CarrierScorer::bytes(table_.kernels()));
}

void Planner::require_least() const {
  if (least() <= left_) return;
  // Given more memory, the table may take some of it to keep its codes, and batches grow.
  const double needed = (demand_.max_bytes - left_ + least() - table_.kept_code_bytes()) * 4 / 3;
  throw Refusal("This needs at least " +
                megabytes(needed + std::min(needed, table_.code_bytes(table_.columns()))) +
                " of working memory, which is more than `max_memory`. Raise `max_memory`.");
}

bool Planner::rough_pays() const {
  // Small whole numbers make ties, which leave the last of a few neighbours unsure.
  const auto gains = [&](Column column) {
    const double range = table_[column].levels.high - table_[column].levels.low;
    return demand_.forecast.share > 0.25 || range > 64 || range != std::floor(range);
  };
  double features = 0;
  for (const Panel& panel : demand_.panels) {
    if (panel.layout != Layout::kRealPanel || panel.difference != Difference::kAbsolute) continue;
    for (size_t index = 0; index < panel.size(); ++index)
      features += panel.weights[index] == 1 && gains(panel.columns[index]) ? 1 : 0;
  }
  // Distances spread as the root of the features, and about so many lie too near to an edge.
  const auto targets = static_cast<double>(demand_.targets);
  const double unsure = targets * 14 * rows_ * std::sqrt(features) * kRoughError;
  const double again =
      unsure * (demand_.panels.pair_cost(demand_.panels.all()) + kRuleCost) +
      std::min(unsure, 1.0) * 2 * table_.read_cost() * static_cast<double>(table_.columns());
  const Costs& costs = table_.kernels().costs;
  const double saved =
      std::min(targets, rows_ / 2) * features * (costs.real_distance - costs.rough_distance);
  return saved > again + targets * kRuleCost / 4;
}

void Planner::use_sheets() {
  if (plan_.weighing != Weighing::kRuns) return;
  worker_ += SheetMaker::kWorkerBytes;
  neighbours_ += rows_ * SheetMaker::kPairBytes;
  plan_.weighing = Weighing::kSheets;
}

bool Planner::try_streaming() {
  const size_t block = round_up(ceiling_ratio(kStreamedPairs, table_.rows()), least_block_);
  const double worker = worker_ + static_cast<double>(std::min(block, demand_.targets)) * target();
  const double bytes = left_ + batch_ -
                       static_cast<double>(demand_.strips.bytes(demand_.strips.all()) +
                                           demand_.panels.bytes(demand_.panels.all()));
  if (bytes < worker) return false;
  plan_.streamed = plan_.keep_strips = plan_.keep_panels = true;
  plan_.block = block;
  plan_.workers = how_many(bytes, worker, kPlannedWorkers);
  return true;
}

bool Planner::try_folding() {
  const double sheets = plan_.weighing == Weighing::kRuns ? rows_ * SheetMaker::kPairBytes : 0;
  if (demand_.targets < table_.rows() ||
      rows_ * (target() + sheets) + std::max(2 * worker_, left_ / 8) > left_)
    return false;
  use_sheets();
  plan_.weighing = Weighing::kFolded;
  plan_.block = demand_.targets;
  plan_.workers = how_many(left_ - rows_ * target(), worker_, kPlannedWorkers);
  return true;
}

// A quarter goes to the workers' scratch, or up to a third if they would be few, and the rest to
// kept panels and one block.
void Planner::share_blocks() {
  const double scratch = std::clamp((kManyWorkers + 0.5) * worker_, left_ / 4, left_ / 3);
  plan_.workers = how_many(std::min(scratch, left_ - least() + worker_), worker_, kPlannedWorkers);
  left_ -= static_cast<double>(plan_.workers) * worker_;
  const auto keep = [&](const PanelSet& panels) {
    const auto size = static_cast<double>(panels.bytes(panels.all()));
    const bool worth_it =
        left_ < target() * static_cast<double>(demand_.targets) && size <= left_ / 2;
    if (worth_it) left_ -= size;
    return worth_it;
  };
  plan_.keep_panels = !plan_.all_distances && keep(demand_.panels);
  plan_.keep_strips = keep(demand_.strips);
  // When nothing is encoded twice, a larger block only costs page faults.
  const bool all_kept = plan_.keep_strips && (plan_.keep_panels || plan_.all_distances);
  const size_t most = how_many(left_, target(), all_kept ? 8 * kSheetTargets : demand_.targets);
  plan_.block = std::min(
      most,
      round_up(ceiling_ratio(demand_.targets, ceiling_ratio(demand_.targets, most)), least_block_));
}

Plan Planner::plan() {
  require_least();
  const Forced& forced = demand_.forced;
  const auto wants = [&](Weighing weighing, double least_cost) {
    return forced.weighing ? sheet_cost_ > 0 && forced.weighing == weighing
                           : demand_.forecast.share > 0.25 && sheet_cost_ >= least_cost;
  };
  plan_.rough = demand_.forecast.bears_error && (forced.rough ? *forced.rough : rough_pays());
  const bool narrow =
      demand_.panels.pair_cost(demand_.panels.all()) < kAllDistancesCost &&
      std::max(demand_.strips.pair_cost(demand_.strips.all(), demand_.forecast.share),
               sheet_cost_) < 2 * kFoldCost;
  if (forced.streamed.value_or(narrow) && try_streaming()) return plan_;

  const double all = rows_ * distances_;
  if (all > 0 && forced.all_distances.value_or(2 * demand_.targets > table_.rows()) &&
      all + std::max(4 * least(), left_ / 5) <= left_) {
    plan_.all_distances = true;
    left_ -= all;
  }
  if (wants(Weighing::kFolded, kFoldCost) && try_folding()) return plan_;
  if (wants(Weighing::kSheets, kSheetCost) && 16 * least() <= left_) use_sheets();
  share_blocks();
  return plan_;
}

}  // namespace

DiscreteStrips choose_strips(const FeatureTable& table, const Statistic& statistic,
                             const Forecast& forecast, const Forced& forced) {
  // Carriers know only the mean of contrasts, and find a mass by subtraction.
  const DiscreteStrips packed = forecast.factors || forced.discrete == DiscreteStrips::kLookups
                                    ? DiscreteStrips::kLookups
                                    : DiscreteStrips::kCounters;
  if (statistic.pooled || forecast.wide_masses) return packed;
  if (forced.discrete)
    return forced.discrete == DiscreteStrips::kCarriers ? *forced.discrete : packed;
  if (!forecast.factors) return packed;
  // Each list costs some carriers more, and a strip costs the same however few features it has.
  const Kernels& kernels = table.kernels();
  const size_t count = table.few_level_count();
  const double carriers =
      kernels.costs.carriers * (table.carrier_share() + 0.08) * static_cast<double>(count);
  const double lookups =
      kernels.costs.lookups * forecast.share *
      static_cast<double>(round_up(count, kernels.geometry.strip_words * kWordBits));
  return carriers < lookups ? DiscreteStrips::kCarriers : packed;
}

Plan make_plan(const Demand& demand) { return Planner(demand).plan(); }

}  // namespace multisurf
