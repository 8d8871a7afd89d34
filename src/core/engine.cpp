#include "core/engine.h"

#include <utility>

namespace multisurf {

void Engine::select(Selection selection, Scored scored, Executor& executor) {
  scored_ = std::move(scored);
  table_.keep_codes(scored_.columns, cache_.bytes(), executor);
  cache_.select(std::move(selection), executor);
}

Plan Engine::plan_distances(const PanelSet& panels, Rows part, double reserved) const {
  return make_plan({panels, PanelSet(table_, {}), {}, {}, part.size, max_bytes_, reserved, {}});
}

// Readies the distances for so many `sweeps`, which beside them cost `pair_cost` together.
Pass Engine::begin(const Plan& plan, PanelSet& panels, Rows part, double sweeps, double pair_cost,
                   Executor& executor) {
  if (!plan.all_distances || (cache_.holds_rough() && !plan.rough)) cache_.release();
  const auto rows = static_cast<double>(table_.rows());
  const auto targets = static_cast<double>(part.size);
  const double measured = cache_.held() != nullptr ? 0
                          : plan.all_distances     ? rows / 2
                                                   : sweeps * targets;
  executor.begin(plan.workers, rows * (measured * panels.pair_cost(panels.all()) +
                                       targets * (sweeps * kRuleCost + pair_cost)));
  if (plan.all_distances) cache_.hold(panels, executor);
  if (plan.keep_panels) panels.keep(executor);
  return {plan, panels,  cache_.selection().euclidean, cache_.held(), batch_bytes(max_bytes_),
          part, executor};
}

void Engine::visit_distances(Rows targets, double reserved, double pair_cost, Executor& executor,
                             const Pass::Visit& visit) {
  PanelSet panels = cache_.panels(false);
  const Plan plan = plan_distances(panels, targets, reserved);
  begin(plan, panels, targets, 1, pair_cost, executor).visit_distances(pair_cost, visit);
}

Moments Engine::moments(Rows part, Executor& executor) {
  PanelSet panels = cache_.panels(false);
  const Plan plan = plan_distances(panels, part, 0);
  return begin(plan, panels, part, 1, 0, executor).moments();
}

Answer Engine::score(const Question& question, Rows part, std::optional<Moments> global,
                     const Forced& forced, Executor& executor) {
  Answer answer = score_once(question, part, global, forced, 0, executor);
  std::vector<Tally>& tallies = answer.totals.tallies;
  std::vector<Row> unsure;
  for (size_t index = 0; index < part.size; ++index) {
    if (tallies[index].unsure) unsure.push_back(part[index]);
  }
  if (unsure.empty()) return answer;
  // The rough distances may serve a later question, unless exact ones are worth holding.
  if (2 * unsure.size() > table_.rows()) cache_.release();
  const double held_bytes = cache_.bytes();
  std::unique_ptr<PairSums> held = cache_.release();
  Forced exact;
  exact.rough = false;
  const Totals rest =
      score_once(question, view(unsure), global, exact, held_bytes, executor).totals;
  cache_.restore(std::move(held));
  answer.totals.terms += rest.terms;
  tallies.insert(tallies.end(), rest.tallies.begin(), rest.tallies.end());
  return answer;
}

Answer Engine::score_once(const Question& question, Rows part, std::optional<Moments> global,
                          Forced forced, double reserved, Executor& executor) {
  if (!forced.rough && cache_.held() != nullptr) forced.rough = cache_.holds_rough();
  const Statistic statistic = question.rule.statistic();
  const Forecast forecast = question.rule.forecast(question.outcome);
  const DiscreteStrips discrete = choose_strips(table_, statistic, forecast, forced);
  PanelSet exact = cache_.panels(false);
  PanelSet strips(table_, scoring_strips(table_, scored_, discrete, forecast.wide_masses));
  const Plan plan =
      make_plan({exact, strips, statistic, forecast, part.size, max_bytes_, reserved, forced});
  PanelSet panels = plan.rough ? cache_.panels(true) : std::move(exact);
  const Scoring scoring(strips, statistic, forecast, plan.weighing);
  const bool measure = !global && question.rule.needs_moments();

  Pass pass = begin(plan, panels, part, measure ? 2 : 1, scoring.pair_cost(strips.all()), executor);
  if (plan.keep_strips) strips.keep(executor);
  if (measure) global = pass.moments();
  return {pass.score(scoring, question, global.value_or(Moments{0, 0, 0})), plan, discrete};
}

void Engine::start_test(const Question& question, const Design& design, Executor& executor) {
  test_.reset();
  const Rows targets = view(question.targets);
  Shuffler shuffler(design, table_.kernels().permute);
  Spread spread = shuffler.spread();
  LinkFinder finder(question.rule, question.outcome, table_.kernels(), spread, executor.workers());
  const double reserved =
      PermutationTest::least_bytes(table_.rows(), shuffler.columns(), shuffler.basis_terms());
  visit_distances(targets, reserved, finder.pair_cost(), executor,
                  [&](size_t index, double* distances, size_t worker) {
                    finder.add(targets[index], distances, worker);
                  });
  cache_.release();
  Links links = finder.finish(executor);
  test_.emplace(table_, scored_.ramp, std::move(shuffler), std::move(spread), std::move(links),
                max_bytes_ - table_.bytes());
}

}  // namespace multisurf
