// Draws arrangements of the outcome. Each has a random stream of its own, and draw 0 is the
// outcome as it was observed.
#ifndef MULTISURF_CORE_PERMUTE_SHUFFLER_H
#define MULTISURF_CORE_PERMUTE_SHUFFLER_H

#include <vector>

#include "core/base/matrix.h"
#include "kernels/kernels.h"

namespace multisurf {

// Two rows are alike in outcome as far as the product of their weighted residuals is positive.
// NOLINTNEXTLINE(bugprone-exception-escape): Armadillo's moves are not marked noexcept
struct Design {
  arma::mat residuals;      // a column or more; their weighted squares add up to 1
  arma::vec root_weights;   // which stay with their rows
  arma::mat basis;          // orthonormal, of the intercept and covariates times `root_weights`
  std::vector<Row> strata;  // residuals move only within one
  Word seed;
};

// The weighted residuals, as observed and over other draws.
// NOLINTNEXTLINE(bugprone-exception-escape): as above
struct Spread {
  arma::mat observed;
  arma::mat usual_squares;
  // Each row's share of the squares: as observed, then as is usual.
  arma::mat shares;
  // What the covariates predict of those.
  arma::mat fitted_shares;
};

// NOLINTNEXTLINE(bugprone-exception-escape): Armadillo's moves are not marked noexcept
class Shuffler {
 public:
  Shuffler(const Design& design, const PermuteKernels& kernels);

  size_t columns() const { return lengths_.size(); }
  size_t basis_terms() const { return basis_.n_cols; }
  size_t tile_size() const { return strata_.size() * kTileDraws; }
  // Roughly, in cycles.
  double fill_cost() const;
  // Writes a tile for each column, with the draws from `number` * kTileDraws on.
  void fill(size_t number, float* tiles) const;
  Spread spread() const;

 private:
  void shuffle(size_t draw, std::vector<Row>& sources) const;

  const PermuteKernels& kernels_;
  arma::fmat residuals_;
  arma::fvec root_weights_;
  arma::fmat basis_;
  std::vector<float> lengths_;
  std::vector<Row> strata_;
  std::vector<Row> by_stratum_;
  Word seed_;
};

}  // namespace multisurf

#endif
