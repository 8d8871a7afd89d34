// The final test of a set: two nested regressions, with and without its terms of highest order.
#ifndef MULTISURF_CORE_INTERACTIONS_SET_TEST_H
#define MULTISURF_CORE_INTERACTIONS_SET_TEST_H

#include <vector>

#include "core/interactions/factors.h"
#include "core/interactions/likelihood.h"

namespace multisurf {

enum class Regression : std::uint8_t { kLogit, kLeastSquares, kCox };

// What every regression holds. Only the outcome of its own kind is filled in.
// NOLINTNEXTLINE(bugprone-exception-escape): Armadillo's moves are not marked noexcept
struct BaseModel {
  Regression regression;
  arma::mat basis;       // the intercept first, then the covariates and main effects
  arma::mat predictors;  // by row and response; within the span of the basis
  std::vector<Row> classes;
  arma::vec quantity;
  std::vector<FollowUp> follow_up;
  // Rows with the same number have the same basis. Empty if there would be many numbers.
  std::vector<Row> patterns;
};

struct SetResult {
  double statistic;  // F, or the likelihood ratio's
  double df;
  double residual_df;
};

// NOLINTNEXTLINE(bugprone-exception-escape): as above
struct BaseFit {
  arma::mat predictors;
  arma::mat residuals;
};

// For classes and survival.
BaseFit fit_base(const BaseModel& base, const InteractionKernels& kernels);

// Sets of order 1 are tested as main effects.
std::vector<SetResult> test_sets(const Factors& factors, const BaseModel& base,
                                 const std::vector<FeatureSet>& sets, size_t order,
                                 Executor& executor);

}  // namespace multisurf

#endif
