// The search for interactions as R/interactions-handle.R sees it. Row, column and class numbers
// count from 1 on that side, and sets are the rows of a matrix.
#include <algorithm>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "bindings.h"
#include "core/interactions/cells.h"
#include "core/interactions/folding.h"
#include "core/interactions/main_effects.h"
#include "core/interactions/screen.h"
#include "core/interactions/set_test.h"
#include "sources.h"

using multisurf::Factors;
using multisurf::from_zero;
using multisurf::guarded;
using multisurf::ThreadExecutor;

namespace {

using FactorsHandle = Rcpp::XPtr<Factors>;

std::vector<multisurf::FeatureSet> sets_of(const Rcpp::IntegerMatrix& columns) {
  std::vector<multisurf::FeatureSet> sets(columns.nrow());
  for (int set = 0; set < columns.nrow(); ++set) {
    for (int place = 0; place < columns.ncol(); ++place) sets[set][place] = columns(set, place) - 1;
  }
  return sets;
}

multisurf::BaseModel base_of(const Rcpp::List& model) {
  multisurf::BaseModel base{};
  base.basis = Rcpp::as<arma::mat>(model["basis"]);
  base.predictors = Rcpp::as<arma::mat>(model["predictors"]);
  const auto kind = Rcpp::as<std::string>(model["kind"]);
  if (kind == "class") {
    base.regression = multisurf::Regression::kLogit;
    base.classes = from_zero(model["classes"]);
    base.patterns = from_zero(model["patterns"]);
  } else if (kind == "survival") {
    base.regression = multisurf::Regression::kCox;
    const Rcpp::IntegerMatrix rows = model["follow_up"];
    for (int row = 0; row < rows.nrow(); ++row) {
      base.follow_up.push_back({static_cast<multisurf::Row>(rows(row, 0)),
                                static_cast<multisurf::Row>(rows(row, 1)), rows(row, 2) == 1});
    }
  } else {
    base.regression = multisurf::Regression::kLeastSquares;
    base.quantity = Rcpp::as<arma::vec>(model["normal_scores"]);
  }
  return base;
}

Rcpp::List as_columns(const std::vector<multisurf::SetResult>& results) {
  const auto column = [&](double multisurf::SetResult::*field) {
    Rcpp::NumericVector values(results.size());
    std::transform(results.begin(), results.end(), values.begin(),
                   [&](const multisurf::SetResult& result) { return result.*field; });
    return values;
  };
  return Rcpp::List::create(
      Rcpp::Named("statistic") = column(&multisurf::SetResult::statistic),
      Rcpp::Named("df") = column(&multisurf::SetResult::df),
      Rcpp::Named("residual_df") = column(&multisurf::SetResult::residual_df));
}

}  // namespace

// The factors read the engine's table, so they must be closed first.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_open_factors(SEXP engine, const Rcpp::List& run) {
  return guarded([&]() -> Rcpp::List {
    ThreadExecutor executor = multisurf::executor_of(run);
    auto factors = std::make_unique<Factors>(multisurf::Handle(engine)->features(),
                                             Rcpp::as<double>(run["max_memory"]), executor);
    std::vector<double> levels(factors->table().columns());
    for (size_t column = 0; column < levels.size(); ++column)
      levels[column] = factors->levels(column);
    const FactorsHandle handle(factors.release(), true, R_NilValue, engine);
    return Rcpp::List::create(Rcpp::Named("handle") = handle, Rcpp::Named("levels") = levels);
  });
}

// [[Rcpp::export(rng = false)]]
void cpp_close_factors(SEXP handle) { FactorsHandle(handle).release(); }

// [[Rcpp::export(rng = false)]]
double cpp_block_width(const std::string& kernel) {
  return guarded(
      [&]() -> double { return multisurf::kernels_named(kernel).interactions.block_width; });
}

// [[Rcpp::export(rng = false)]]
arma::mat cpp_main_effect(SEXP handle, int column) {
  return guarded([&]() -> arma::mat {
    const Factors& factors = *FactorsHandle(handle);
    arma::mat term(factors.dense_rows(), factors.term_width(column - 1));
    Factors::Reader(factors).main_effect(column - 1, term.memptr());
    return term.head_rows(factors.rows());
  });
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_fit_base(SEXP handle, const Rcpp::List& model) {
  return guarded([&]() -> Rcpp::List {
    const multisurf::BaseFit fit =
        multisurf::fit_base(base_of(model), FactorsHandle(handle)->kernels());
    return Rcpp::List::create(Rcpp::Named("predictors") = fit.predictors,
                              Rcpp::Named("residuals") = fit.residuals);
  });
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_score_main_effects(SEXP handle, const Rcpp::List& responses,
                                  const Rcpp::IntegerVector& columns, const Rcpp::List& run) {
  return guarded([&]() -> Rcpp::List {
    std::vector<multisurf::ScoreResponse> scored;
    for (const Rcpp::List response : responses) {
      scored.push_back(
          {Rcpp::as<arma::vec>(response["weights"]), Rcpp::as<arma::mat>(response["probes"])});
    }
    ThreadExecutor executor = multisurf::executor_of(run);
    return as_columns(multisurf::score_main_effects(*FactorsHandle(handle), std::move(scored),
                                                    from_zero(columns), executor));
  });
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_screen_sets(SEXP handle, const Rcpp::IntegerVector& columns,
                           const Rcpp::List& search, int part, int parts, const Rcpp::List& run) {
  return guarded([&]() -> Rcpp::List {
    const auto count = [&](const char* name) { return Rcpp::as<size_t>(search[name]); };
    const auto floats = [&](const char* name) {
      return Rcpp::as<std::vector<float>>(search[name]);
    };
    const size_t order = count("order");
    ThreadExecutor executor = multisurf::executor_of(run);
    const std::vector<multisurf::Candidate> best = multisurf::screen_sets(
        *FactorsHandle(handle),
        {from_zero(columns),
         order,
         {from_zero(search["rows"]), Rcpp::as<std::vector<multisurf::Row>>(search["ends"]),
          floats("values"), count("responses")},
         Rcpp::as<float>(search["unit"]),
         floats("roots"),
         {Rcpp::as<float>(search["floor"]), count("fewest"), count("most")},
         static_cast<size_t>(part - 1),
         static_cast<size_t>(parts)},
        executor);
    Rcpp::IntegerMatrix sets(static_cast<int>(best.size()), static_cast<int>(order));
    Rcpp::NumericVector promise(best.size());
    for (int set = 0; set < sets.nrow(); ++set) {
      promise[set] = best[set].promise;
      for (int place = 0; place < sets.ncol(); ++place)
        sets(set, place) = static_cast<int>(best[set].set[place] + 1);
    }
    return Rcpp::List::create(Rcpp::Named("sets") = sets, Rcpp::Named("promise") = promise);
  });
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_test_sets(SEXP handle, const Rcpp::List& model, const Rcpp::IntegerMatrix& sets,
                         const Rcpp::List& run) {
  return guarded([&]() -> Rcpp::List {
    ThreadExecutor executor = multisurf::executor_of(run);
    return as_columns(multisurf::test_sets(*FactorsHandle(handle), base_of(model), sets_of(sets),
                                           sets.ncol(), executor));
  });
}

// [[Rcpp::export(rng = false)]]
std::vector<int> cpp_fold_sets(SEXP handle, const Rcpp::IntegerMatrix& sets, int most,
                               const Rcpp::List& run) {
  return guarded([&]() -> std::vector<int> {
    ThreadExecutor executor = multisurf::executor_of(run);
    std::vector<int> leaders;
    for (const size_t leader :
         multisurf::fold_sets(*FactorsHandle(handle), sets_of(sets), sets.ncol(), most, executor))
      leaders.push_back(leader == multisurf::kNoLeader ? NA_INTEGER : static_cast<int>(leader + 1));
    return leaders;
  });
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_sum_cells(SEXP handle, const Rcpp::IntegerMatrix& sets, const arma::mat& values,
                         const Rcpp::List& run) {
  return guarded([&]() -> Rcpp::List {
    ThreadExecutor executor = multisurf::executor_of(run);
    const std::vector<arma::mat> sums =
        multisurf::sum_cells(*FactorsHandle(handle), sets_of(sets), sets.ncol(), values, executor);
    return {sums.begin(), sums.end()};
  });
}

// [[Rcpp::export(rng = false)]]
std::vector<std::vector<double>> cpp_level_bounds(SEXP handle, const Rcpp::IntegerVector& columns) {
  std::vector<std::vector<double>> bounds;
  for (const int column : columns) bounds.push_back(FactorsHandle(handle)->bounds(column - 1));
  return bounds;
}
