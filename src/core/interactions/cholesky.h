// Cholesky's factorisation for cross products whose columns may depend on each other.
#ifndef MULTISURF_CORE_INTERACTIONS_CHOLESKY_H
#define MULTISURF_CORE_INTERACTIONS_CHOLESKY_H

#include "core/base/matrix.h"
#include "kernels/kernels.h"

namespace multisurf {

// A column depends on those before it if they leave less than this share of its sum of squares.
constexpr double kAliased = 1e-11;

inline DenseColumns dense(const arma::mat& matrix) {
  return {matrix.memptr(), matrix.n_rows, matrix.n_cols};
}

// t(a) %*% (weights * b); only the upper triangle if they are the same.
arma::mat cross(const InteractionKernels& kernels, DenseColumns a, DenseColumns b,
                const double* weights = nullptr);

class Cholesky {
 public:
  // Reads the upper triangle, and passes over the columns that depend on earlier ones.
  Cholesky(arma::mat products, double tolerance);

  bool is_kept(size_t column) const { return factor_.at(column, column) > 0; }
  // How many of the first `count` columns are kept.
  size_t rank(size_t count) const { return arma::accu(arma::vec(factor_.diag()).head(count) > 0); }
  // What each column adds to the fit of a response, from their products with it. The squares add
  // up to the explained sum of squares.
  arma::vec effects(arma::vec products) const;
  arma::vec coefficients(arma::vec effects) const;

 private:
  void solve_forward(double* values, size_t count) const;

  arma::mat factor_;
};

}  // namespace multisurf

#endif
