// The engine as R/engine-handle.R sees it. Row and column numbers count from 1 on that side.
#include <algorithm>
#include <cmath>
#include <memory>
#include <numeric>
#include <string>
#include <vector>

#include "bindings.h"
#include "sources.h"

using multisurf::executor_of;
using multisurf::from_zero;
using multisurf::guarded;
using multisurf::Handle;
using multisurf::question_of;
using multisurf::Row;

namespace {

// From a column of count, mean and squares for each part of the targets.
std::optional<multisurf::Moments> merged_moments(const Rcpp::NumericVector& parts) {
  if (parts.size() == 0) return std::nullopt;
  multisurf::Moments all{0, 0, 0};
  for (R_xlen_t at = 0; at + 2 < parts.size(); at += 3)
    all = multisurf::merge(all, {parts[at], parts[at + 1], parts[at + 2]});
  return all;
}

Rcpp::List describe(const multisurf::FeatureTable& table) {
  const auto count = static_cast<R_xlen_t>(table.columns());
  Rcpp::IntegerVector gaps(count);
  Rcpp::IntegerVector highest(count);
  Rcpp::LogicalVector absent(count);
  Rcpp::NumericVector means(count);
  double missing = 0;
  for (R_xlen_t column = 0; column < count; ++column) {
    const multisurf::Feature& feature = table[static_cast<size_t>(column)];
    gaps[column] = static_cast<int>(feature.missing);
    highest[column] =
        feature.highest_group > 0 ? static_cast<int>(feature.highest_group) : NA_INTEGER;
    absent[column] = static_cast<int>(feature.lacks_group);
    means[column] = std::isnan(feature.mean) ? NA_REAL : feature.mean;
    if (feature.type != multisurf::FeatureType::kInert) missing += feature.missing;
  }
  using Rcpp::Named;
  return Rcpp::List::create(Named("handle") = R_NilValue,
                            Named("types") = multisurf::types_of(table), Named("missing") = missing,
                            Named("gaps") = gaps, Named("highest") = highest,
                            Named("absent") = absent, Named("means") = means);
}

}  // namespace

// [[Rcpp::export(rng = false)]]
std::vector<std::string> available_kernels() {
  std::vector<std::string> names;
  for (const multisurf::Kernels* kernels : multisurf::usable_kernels())
    names.emplace_back(kernels->name);
  return names;
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix cpp_read(const Rcpp::List& storage) {
  return guarded([&]() -> Rcpp::NumericMatrix {
    std::vector<Row> rows(Rcpp::as<size_t>(storage["size"]));
    std::iota(rows.begin(), rows.end(), 0);
    const multisurf::Source source =
        multisurf::make_source(storage, rows, *multisurf::usable_kernels()[0]);
    const multisurf::Cursor cursor = source.open();
    Rcpp::NumericMatrix values(
        Rcpp::no_init(static_cast<int>(source.rows), static_cast<int>(source.columns)));
    for (size_t column = 0; column < source.columns; ++column)
      cursor(column, values.begin() + column * source.rows);
    std::replace_if(
        values.begin(), values.end(), [](double value) { return std::isnan(value); }, NA_REAL);
    return values;
  });
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_open(const Rcpp::List& features, const Rcpp::List& run) {
  return guarded([&]() -> Rcpp::List {
    const Rcpp::List storage = features["storage"];
    const Rcpp::NumericVector distances = features["distances"];
    const std::vector<Row> rows = from_zero(features["rows"]);
    multisurf::ThreadExecutor executor = executor_of(run);
    const multisurf::Kernels& kernels = multisurf::kernels_named(run["kernel"]);
    auto engine = std::make_unique<multisurf::Engine>(
        multisurf::make_source(storage, rows, kernels), multisurf::reading_of(features), kernels,
        Rcpp::as<double>(run["max_memory"]), executor);
    if (distances.size() > 0) {
      engine->distances().use(std::make_unique<multisurf::GivenDistances>(
          distances.begin(), Rcpp::as<size_t>(storage["size"]),
          Rcpp::as<double>(features["largest_distance"]), rows));
    }
    Rcpp::List opened = describe(engine->features());
    // The handle keeps alive what the engine points into.
    opened["handle"] =
        Handle(engine.release(), true, R_NilValue, Rcpp::List::create(storage, distances));
    return opened;
  });
}

// [[Rcpp::export(rng = false)]]
void cpp_close(SEXP handle) { Handle(handle).release(); }

// [[Rcpp::export(rng = false)]]
void cpp_select(SEXP handle, const Rcpp::IntegerVector& columns, const Rcpp::IntegerVector& scored,
                const std::vector<double>& weights, bool euclidean, bool ramp,
                const Rcpp::List& run) {
  guarded([&] {
    multisurf::ThreadExecutor executor = executor_of(run);
    Handle(handle)->select({from_zero(columns), weights, euclidean}, {from_zero(scored), ramp},
                           executor);
  });
}

// [[Rcpp::export(rng = false)]]
std::vector<double> cpp_spreads(SEXP handle, const Rcpp::List& run) {
  return guarded([&] {
    multisurf::ThreadExecutor executor = executor_of(run);
    return Handle(handle)->features().spreads(executor);
  });
}

// [[Rcpp::export(rng = false)]]
std::vector<double> cpp_moments(SEXP handle, const Rcpp::IntegerVector& part,
                                const Rcpp::List& run) {
  return guarded([&]() -> std::vector<double> {
    multisurf::ThreadExecutor executor = executor_of(run);
    const multisurf::Moments moments =
        Handle(handle)->moments(multisurf::view(from_zero(part)), executor);
    return {moments.count, moments.mean, moments.squares};
  });
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_score(SEXP handle, const Rcpp::List& question, const Rcpp::IntegerVector& part,
                     const Rcpp::NumericVector& moments, const Rcpp::List& run) {
  return guarded([&]() -> Rcpp::List {
    multisurf::ThreadExecutor executor = executor_of(run);
    const multisurf::Answer answer =
        Handle(handle)->score(question_of(question), multisurf::view(from_zero(part)),
                              merged_moments(moments), multisurf::forced_of(run["plan"]), executor);
    Rcpp::NumericVector tally =
        Rcpp::NumericVector::create(Rcpp::Named("hits") = 0, Rcpp::Named("misses") = 0,
                                    Rcpp::Named("topped_up") = 0, Rcpp::Named("one_sided") = 0);
    for (const multisurf::Tally& target : answer.totals.tallies) {
      tally[0] += target.hits;
      tally[1] += target.misses;
      tally[2] += target.topped_up ? 1 : 0;
      tally[3] += target.one_sided ? 1 : 0;
    }
    return Rcpp::List::create(Rcpp::Named("terms") = answer.totals.terms,
                              Rcpp::Named("plan") = multisurf::choices_of(answer),
                              Rcpp::Named("tally") = tally);
  });
}

// [[Rcpp::export(rng = false)]]
std::vector<double> cpp_finish(const arma::mat& terms) {
  std::vector<double> scores(terms.n_rows);
  for (size_t column = 0; column < scores.size(); ++column) {
    scores[column] = multisurf::finish_score(terms.memptr() + column, terms.n_cols, terms.n_rows);
  }
  return scores;
}
