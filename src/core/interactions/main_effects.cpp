#include "core/interactions/main_effects.h"

#include <algorithm>

namespace multisurf {
namespace {

// Keeps a feature that the model already holds from dividing rounding error by rounding error.
constexpr double kRidge = 1e-9;

void add_response(const InteractionKernels& kernels, DenseColumns term,
                  const ScoreResponse& response, SetResult& result) {
  arma::mat information = cross(kernels, term, term, response.weights.memptr());
  information.diag() *= 1 + kRidge;
  const arma::mat probed = cross(kernels, dense(response.probes), term);
  const size_t last = probed.n_rows - 1;
  information -= probed.head_rows(last).t() * probed.head_rows(last);
  const Cholesky factor(information, kAliased);
  result.statistic += arma::accu(arma::square(factor.effects(probed.row(last).t())));
  result.df += static_cast<double>(factor.rank(term.count));
}

}  // namespace

std::vector<SetResult> score_main_effects(const Factors& factors,
                                          std::vector<ScoreResponse> responses,
                                          const std::vector<Column>& columns, Executor& executor) {
  const size_t rows = factors.dense_rows();
  size_t probes = 0;
  for (ScoreResponse& response : responses) {
    response.weights.resize(rows);
    response.probes.resize(rows, response.probes.n_cols);
    probes += response.probes.n_cols + 1;
  }
  size_t widest = 0;
  for (const Column column : columns) widest = std::max(widest, factors.term_width(column));
  const auto column_bytes = static_cast<double>(rows * sizeof(double));
  const double work = static_cast<double>(rows * columns.size() * (probes + 4));
  executor.begin(factors.workers_within(column_bytes * static_cast<double>(probes),
                                        column_bytes * static_cast<double>(widest + 2)),
                 work);
  auto readers = per_worker<Factors::Reader>(executor, factors);
  std::vector<Buffer> terms(executor.workers());
  std::vector<SetResult> results(columns.size(), SetResult{0, 0, 0});
  run_by_columns(executor, columns.size(), rows, work, [&](size_t at, size_t worker) {
    double* term = terms[worker].reserve<double>(rows * widest);
    readers[worker].main_effect(columns[at], term);
    for (const ScoreResponse& response : responses)
      add_response(factors.kernels(), {term, rows, factors.term_width(columns[at])}, response,
                   results[at]);
  });
  return results;
}

}  // namespace multisurf
