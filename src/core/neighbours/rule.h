// The neighbour rules: the only step that knows which method it is.
#ifndef MULTISURF_CORE_NEIGHBOURS_RULE_H
#define MULTISURF_CORE_NEIGHBOURS_RULE_H

#include <vector>

#include "core/neighbours/nearest.h"

namespace multisurf {

enum class Family : std::uint8_t { kLocal, kGlobal, kNearest, kExtreme, kRegression };

struct Method {
  Family family;
  double band;
  bool gradient;
  bool star;
  size_t k;
  double decay;
  bool prior;
  bool balance;
  bool published;

  bool is_radius() const { return family == Family::kLocal || family == Family::kGlobal; }
};

// All that the other steps may ask of a method.
class Rule {
 public:
  explicit Rule(const Method& method) : method_(method) {}

  Statistic statistic() const;
  Forecast forecast(const Outcome& outcome) const;
  // Whether a finder must be given the moments of all targets' distances.
  bool needs_moments() const { return method_.family == Family::kGlobal; }
  arma::vec target_weights(const Outcome& outcome, Rows targets) const {
    return outcome.target_weights(targets, method_.balance);
  }

 private:
  friend class NeighbourFinder;
  Method method_;
};

// What a fit reports about one target.
struct Tally {
  double hits;
  double misses;
  bool topped_up;
  bool one_sided;
  bool unsure;  // the distances' error could change its neighbours, so it was given none
};

// Moments of the values of both sets together.
Moments merge(const Moments& a, const Moments& b);

// Each worker has a finder of its own.
class NeighbourFinder {
 public:
  // Distances may be off by `error`, if the rule's forecast bears that.
  NeighbourFinder(const Rule& rule, const Outcome& outcome, const Moments& global,
                  const Kernels& kernels, double error = 0)
      : method_(rule.method_),
        outcome_(outcome),
        global_(global),
        kernels_(kernels),
        error_(error),
        nearest_(kernels) {}

  // This may overwrite the distances.
  Tally find(Row target, double weight, double* distances, Neighbourhood& out);

  // Memory that a finder takes for each row, its distances included.
  static constexpr size_t kRowBytes = 36;

 private:
  bool by_radius(Row target, const double* distances, const Moments& moments, Neighbourhood& out);
  void add_beyond(const double* distances, const Group& group, double edge, double sigma, bool far,
                  Side& side);
  bool top_up(const double* distances, const Group& group, double gradient, Side& side);
  void by_count(Row target, const double* distances, Contrast& near);
  void add_group(const double* distances, const Group& group, Side& side);
  void add_nearest(const double* keys, const Group& group, size_t k, double decay, Side& side);
  void by_regression(Row target, const double* distances, Contrast& near);

  const Method& method_;
  const Outcome& outcome_;
  Moments global_;
  const Kernels& kernels_;
  double error_;
  bool unsure_ = false;
  Nearest nearest_;
  Buffer keys_;
  Side any_outcome_;
};

}  // namespace multisurf

#endif
