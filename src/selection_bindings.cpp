// The two sums over pairs of samples that select_panel() needs. `samples` has a column for each,
// and is small: some hundreds of rows and columns.
#include "bindings.h"

// Samples by samples: the weighted Manhattan distance.
// [[Rcpp::export(rng = false)]]
arma::mat cpp_weighted_distances(const arma::mat& samples, const arma::vec& weights) {
  return multisurf::guarded([&] {
    const arma::mat scaled = samples.each_col() % weights;
    arma::mat distances(samples.n_cols, samples.n_cols, arma::fill::zeros);
    for (arma::uword j = 1; j < samples.n_cols; ++j) {
      for (arma::uword i = 0; i < j; ++i) {
        distances(i, j) = distances(j, i) = arma::accu(arma::abs(scaled.col(i) - scaled.col(j)));
      }
    }
    return distances;
  });
}

// For each row of `samples`, the sum over all pairs of its difference times their coefficient.
// [[Rcpp::export(rng = false)]]
arma::vec cpp_summed_differences(const arma::mat& samples, const arma::mat& pairs) {
  return multisurf::guarded([&] {
    arma::vec sums(samples.n_rows, arma::fill::zeros);
    for (arma::uword j = 1; j < samples.n_cols; ++j) {
      for (arma::uword i = 0; i < j; ++i) {
        sums += (pairs(i, j) + pairs(j, i)) * arma::abs(samples.col(i) - samples.col(j));
      }
    }
    return sums;
  });
}
