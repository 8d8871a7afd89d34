#include "core/score/accumulator.h"

#include <algorithm>

namespace multisurf {

Scoring::Scoring(const PanelSet& strips, const Statistic& statistic, const Forecast& forecast,
                 Weighing weighing)
    : strips(strips), statistic(statistic), forecast(forecast), weighing(weighing), offsets{0} {
  for (const Panel& strip : strips)
    offsets.push_back(offsets.back() + round_up(strip.places() * statistic.terms(), kSlack));
}

arma::mat Scoring::by_column(const arma::vec& totals) const {
  arma::mat terms(strips.table().columns(), statistic.terms(), arma::fill::zeros);
  for (size_t index = 0; index < strips.size(); ++index) {
    const Panel& strip = strips[index];
    for (size_t term = 0; term < terms.n_cols; ++term) {
      const double* own = totals.memptr() + offsets[index] + term * strip.places();
      for (size_t feature = 0; feature < strip.size(); ++feature)
        terms.at(strip.columns[feature], term) = own[strip.place(feature)];
    }
  }
  return terms;
}

Accumulator::Accumulator(const Scoring& scoring, PanelReader& reader, size_t workers)
    : scoring_(scoring),
      reader_(reader),
      sheets_(scoring.strips.table().kernels(), scoring.strips.table().rows(), workers) {
  for (size_t worker = 0; worker < workers; ++worker)
    workers_.push_back(
        {{scoring.statistic, scoring.forecast}, {scoring.strips.table(), scoring.statistic}});
}

// Few strips, or long ones, are split over the targets too. This fixes the order of the sums, so
// it must not depend on the threads.
size_t Accumulator::targets_per_task(size_t targets, bool shared) const {
  constexpr double kLeastTaskCost = 2e6;
  constexpr double kWantedTasks = 1024;
  const PanelSet& strips = scoring_.strips;
  double cost = 0;
  for (const Panel& strip : strips) cost = std::max(cost, strip.pair_cost(scoring_.forecast.share));
  cost *= static_cast<double>(targets * strips.table().rows());
  const size_t at_once =
      std::clamp<size_t>(reader_.batch_bytes() / strips.largest_bytes(), 1, strips.size());
  const double for_balance =
      shared ? std::min(kWantedTasks / static_cast<double>(at_once), cost / kLeastTaskCost) : 0;
  const size_t parts = 1 + static_cast<size_t>(std::max(for_balance, cost / kTaskCost));
  const size_t least = scoring_.weighing == Weighing::kRuns
                           ? strips.table().kernels().geometry.carrier_targets
                           : kSheetTargets;
  return round_up(ceiling_ratio(targets, parts), least);
}

void Accumulator::add(Neighbourhoods block, Executor& executor, arma::vec& totals) {
  const PanelSet& strips = scoring_.strips;
  const Sheet* sheets = scoring_.weighing == Weighing::kRuns
                            ? nullptr
                            : sheets_.make(block, scoring_.weighing == Weighing::kFolded, executor);
  const bool shared = !strips.suits_one_worker();
  const size_t step = targets_per_task(block.size, shared);
  const size_t parts = ceiling_ratio(block.size, step);
  const auto pairs = static_cast<double>(block.size * strips.table().rows());
  for (Range batch{0, 0}; batch.end < strips.size();) {
    batch =
        shared ? reader_.load(strips, batch.end, 0, executor) : reader_.load_none(strips, executor);
    const size_t origin = scoring_.offsets[batch.begin];
    arma::mat& by_part = by_part_.reshape(scoring_.offsets[batch.end] - origin, parts);
    by_part.zeros();
    executor.run(batch.size() * parts, pairs * scoring_.pair_cost(batch),
                 [&](size_t task, size_t worker) {
                   const size_t strip = batch.begin + task / parts;
                   const size_t first = (parts - 1 - task % parts) * step;
                   score(strip, block.part(first, step),
                         sheets != nullptr ? sheets + first / kSheetTargets : nullptr, worker,
                         by_part.colptr(first / step) + (scoring_.offsets[strip] - origin));
                 });
    for (size_t part = 0; part < parts; ++part)
      totals.subvec(origin, arma::size(by_part.n_rows, 1)) += by_part.col(part);
  }
}

void Accumulator::score(size_t index, Neighbourhoods targets, const Sheet* sheets, size_t worker,
                        double* totals) {
  const Panel& strip = scoring_.strips[index];
  const char* data = reader_.fetch(index, worker);
  Worker& own = workers_[worker];
  if (strip.layout == Layout::kCarrierStrip)
    return own.carriers.score(strip, data, targets, sheets, totals);
  if (sheets == nullptr || !strip.takes_sheets())
    return own.runs.score(strip, data, targets, totals);
  const Kernels& kernels = strip.table->kernels();
  for (size_t first = 0; first < targets.size; first += kSheetTargets, ++sheets) {
    if (strip.is_packed()) {
      kernels.look_up_sheet(strip.packed(data), sheets->view(), totals);
    } else {
      kernels.score_sheet(strip.real_strip(data), sheets->view(), totals);
    }
  }
}

}  // namespace multisurf
