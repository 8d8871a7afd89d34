// Correlations and loci, for prune_redundant().
// clang-format off
#include "bindings.h"
// clang-format on

#include <algorithm>
#include <numeric>
#include <vector>

#include "core/loci/clump.h"
#include "core/loci/correlation.h"
#include "sources.h"

using multisurf::from_zero;
using multisurf::guarded;
using multisurf::Numbers;
using multisurf::Row;

namespace {

std::vector<Numbers> columns_of(const Rcpp::NumericMatrix& values) {
  const auto rows = static_cast<size_t>(values.nrow());
  const auto count = static_cast<size_t>(values.ncol());
  std::vector<Numbers> columns;
  columns.reserve(count);
  for (size_t column = 0; column < count; ++column)
    columns.emplace_back(values.begin() + column * rows, rows);
  return columns;
}

}  // namespace

// Each column centred and of length 1, with 0 in its gaps.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix cpp_unit_columns(const Rcpp::NumericMatrix& values) {
  return guarded([&]() -> Rcpp::NumericMatrix {
    Rcpp::NumericMatrix units(Rcpp::no_init(values.nrow(), values.ncol()));
    double* out = units.begin();
    for (const Numbers& column : columns_of(values))
      out = std::copy(column.values().begin(), column.values().end(), out);
    return units;
  });
}

// Of each pair of columns, which have NA in their gaps. `products` are those of their unit columns.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix cpp_shared_correlations(const Rcpp::NumericMatrix& better,
                                            const Rcpp::NumericMatrix& worse,
                                            const Rcpp::NumericMatrix& products) {
  return guarded([&]() -> Rcpp::NumericMatrix {
    Rcpp::NumericMatrix correlations = Rcpp::clone(products);
    const std::vector<Numbers> better_columns = columns_of(better);
    double* entry = correlations.begin();
    for (const Numbers& b : columns_of(worse)) {
      for (const Numbers& a : better_columns) {
        *entry = a.correlation(b, *entry);
        ++entry;
      }
    }
    return correlations;
  });
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_clump(const Rcpp::List& storage, const Rcpp::List& genome, double cutoff,
                     const Rcpp::List& run) {
  return guarded([&]() -> Rcpp::List {
    std::vector<Row> rows(Rcpp::as<size_t>(storage["size"]));
    std::iota(rows.begin(), rows.end(), 0);
    multisurf::ThreadExecutor executor = multisurf::executor_of(run);
    const multisurf::Kernels& kernels = multisurf::kernels_named(run["kernel"]);
    multisurf::Loci loci = multisurf::clump(
        multisurf::make_source(storage, rows, kernels),
        {from_zero(genome["ranks"]), from_zero(genome["first"]), from_zero(genome["last"])},
        {cutoff, Rcpp::as<double>(run["max_memory"])}, kernels, executor);
    for (Row& lead : loci.leads) ++lead;
    return Rcpp::List::create(
        Rcpp::Named("lead") = Rcpp::IntegerVector(loci.leads.begin(), loci.leads.end()),
        Rcpp::Named("correlation") = loci.correlations);
  });
}
