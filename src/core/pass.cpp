#include "core/pass.h"

#include <algorithm>
#include <numeric>

namespace multisurf {

Pass::Pass(const Plan& plan, const PanelSet& panels, bool euclidean, const Distances* held,
           size_t batch_bytes, Rows targets, Executor& executor)
    : plan_(plan), panels_(panels), held_(held), targets_(targets), executor_(executor) {
  for (size_t stream = 0; stream < streams(); ++stream) {
    readers_.emplace_back(batch_bytes);
    blocks_.emplace_back(panels, euclidean);
  }
  distances_.reshape(odd_lines(panels.table().rows() + kSlack), executor.workers());
}

void Pass::for_each_block(Range blocks, double pair_cost, const BlockTask& task) {
  const auto run = [&](size_t block, size_t stream, Executor& executor) {
    const Rows targets = targets_.part(block * plan_.block, plan_.block);
    if (held_ == nullptr)
      blocks_[stream].compute_block(panels_, targets, readers_[stream], executor);
    task(block, targets, stream, executor);
  };
  if (!plan_.streamed) {
    for (size_t block = blocks.begin; block < blocks.end; ++block) run(block, 0, executor_);
    return;
  }
  const size_t targets =
      targets_.part(blocks.begin * plan_.block, blocks.size() * plan_.block).size;
  const double work = static_cast<double>(targets * panels_.table().rows()) *
                      (pair_cost + kRuleCost + panels_.pair_cost(panels_.all()));
  executor_.run(blocks.size(), work, [&](size_t index, size_t worker) {
    SerialExecutor serial;
    run(blocks.begin + index, worker, serial);
  });
}

void Pass::for_each_target(Rows targets, size_t stream, double pair_cost, Executor& executor,
                           const Visit& visit) {
  const size_t rows = panels_.table().rows();
  const size_t step = ceiling_ratio(size_t{1} << 14U, rows);
  const Distances& distances = held_ != nullptr ? *held_ : blocks_[stream];
  run_in_steps(executor, targets.size, step,
               (kRuleCost + pair_cost) * static_cast<double>(targets.size * rows),
               [&](size_t index, size_t inner) {
                 const size_t worker = stream + inner;  // one of them is 0
                 distances.read(index, targets[index], distances_->colptr(worker));
                 visit(index, distances_->colptr(worker), worker);
               });
}

void Pass::visit_distances(double pair_cost, const Visit& visit) {
  const Range blocks{0, ceiling_ratio(targets_.size, plan_.block)};
  for_each_block(blocks, pair_cost,
                 [&](size_t block, Rows targets, size_t stream, Executor& executor) {
                   for_each_target(targets, stream, pair_cost, executor,
                                   [&](size_t index, double* distances, size_t worker) {
                                     visit(block * plan_.block + index, distances, worker);
                                   });
                 });
}

Moments Pass::moments() {
  const FeatureTable& table = panels_.table();
  std::vector<Moments> by_target(targets_.size);
  visit_distances(0, [&](size_t index, const double* distances, size_t /*worker*/) {
    by_target[index] = table.kernels().moments(distances, table.rows());
  });
  return std::accumulate(by_target.begin(), by_target.end(), Moments{0, 0, 0}, merge);
}

Totals Pass::score(const Scoring& scoring, const Question& question, const Moments& global) {
  const arma::vec weights = question.rule.target_weights(question.outcome, view(question.targets));
  auto finders =
      per_worker<NeighbourFinder>(executor_, question.rule, question.outcome, global,
                                  panels_.table().kernels(), panels_.is_rough() ? kRoughError : 0);
  std::deque<Accumulator> accumulators;
  for (size_t stream = 0; stream < streams(); ++stream)
    accumulators.emplace_back(scoring, readers_[stream], executor_.workers() / streams());
  std::vector<std::vector<Neighbourhood>> found(streams());
  std::vector<Tally> tallies(targets_.size);

  // Blocks are summed in order, a round of them at a time.
  const size_t blocks = ceiling_ratio(targets_.size, plan_.block);
  const size_t round =
      plan_.streamed ? ceiling_ratio(size_t{1} << 17U, scoring.totals_size()) + 64 : 1;
  arma::vec totals(scoring.totals_size(), arma::fill::zeros);
  Workspace by_block;
  for (size_t first = 0; first < blocks; first += round) {
    const Range range{first, std::min(first + round, blocks)};
    by_block.reshape(totals.n_elem, range.size()).zeros();
    for_each_block(range, scoring.pair_cost(scoring.strips.all()),
                   [&](size_t block, Rows targets, size_t stream, Executor& executor) {
                     std::vector<Neighbourhood>& own = found[stream];
                     own.resize(std::max(own.size(), targets.size));
                     for_each_target(targets, stream, 0, executor,
                                     [&](size_t index, double* distances, size_t worker) {
                                       tallies[block * plan_.block + index] = finders[worker].find(
                                           targets[index], weights[targets[index]], distances,
                                           own[index]);
                                     });
                     arma::vec sums = by_block->unsafe_col(block - first);
                     accumulators[stream].add({own.data(), targets.size}, executor, sums);
                   });
    for (size_t index = 0; index < range.size(); ++index) totals += by_block->col(index);
  }
  return {scoring.by_column(totals), std::move(tallies)};
}

}  // namespace multisurf
