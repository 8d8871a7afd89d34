// What a rule hands over: neighbourhoods, and the statistic that makes scores of them.
#ifndef MULTISURF_CORE_NEIGHBOURS_NEIGHBOURHOOD_H
#define MULTISURF_CORE_NEIGHBOURS_NEIGHBOURHOOD_H

#include <algorithm>
#include <array>
#include <vector>

#include "core/base/span.h"
#include "kernels/kernels.h"

namespace multisurf {

// Consecutive entries of a side that have one membership. Their rows ascend.
struct Run {
  Row begin;
  Row count;
  double membership;
};

// The hits, or the misses, of a target's near or far set.
struct Side {
  std::vector<Row> rows;
  std::vector<Run> runs;
  // What each entry's diff is multiplied by: `factor`, times its own if there are `factors`.
  std::vector<double> factors;
  double factor = 1;
  const double* row_weights = nullptr;  // by row, if they have any
  double mass = 0;                      // the sum of membership * row weight
  double members = 0;                   // the sum of memberships, for the report
  // The side's part in the score of a feature without gaps is this times its sum.
  double coefficient = 0;

  void clear(const double* weights) {
    rows.clear();
    runs.clear();
    factors.clear();
    factor = 1;
    row_weights = weights;
    mass = members = coefficient = 0;
  }

  void add_run(const Row* first, size_t count, double membership) {
    if (count == 0 || membership == 0) return;
    runs.push_back({static_cast<Row>(rows.size()), static_cast<Row>(count), membership});
    rows.insert(rows.end(), first, first + count);
    double weight = row_weights == nullptr ? static_cast<double>(count) : 0;
    for (size_t k = 0; row_weights != nullptr && k < count; ++k) weight += row_weights[first[k]];
    mass += membership * weight;
    members += membership * static_cast<double>(count);
  }

  Neighbours neighbours(Row target, const Run& run, double scale) const {
    return {target,
            rows.data() + run.begin,
            factors.empty() ? nullptr : factors.data() + run.begin,
            row_weights,
            run.count,
            scale * run.membership * factor,
            run.membership};
  }
};

struct Contrast {
  Side hits;
  Side misses;
  double weight = 0;  // the target's weight; negative for the far set
};

struct Neighbourhood {
  Row target = 0;
  std::array<Contrast, 2> contrasts;  // near, then far

  // Visits every run, weighted by its part in the score of a feature without gaps.
  template <typename Visit>
  void for_each_run(const Visit& visit) const {
    for (const Contrast& contrast : contrasts) {
      for (const Side* side : {&contrast.hits, &contrast.misses}) {
        for (const Run& run : side->runs) visit(side->neighbours(target, run, side->coefficient));
      }
    }
  }
};

using Neighbourhoods = Span<Neighbourhood>;

inline double weight_of(const Neighbours& run, size_t k) {
  return run.weight * (run.factors != nullptr ? run.factors[k] : 1);
}

inline double mass_of(const Neighbours& run, size_t k) {
  return run.membership * (run.row_weights != nullptr ? run.row_weights[run.rows[k]] : 1);
}

inline void skip(Neighbours& run, size_t count) {
  run.rows += count;
  run.count -= count;
  if (run.factors != nullptr) run.factors += count;
}

struct Statistic {
  // The score is the mean of the targets' contrasts or, if `pooled`, one contrast of the sums and
  // masses of all their misses and all their hits.
  bool pooled;
  bool one_sided;  // whether a contrast counts when one of its sides is empty
  size_t contrasts;

  // The numbers for each feature that add over targets.
  size_t terms() const { return pooled ? 4 : 1; }
};

// A feature's score from its terms, which are `stride` apart.
inline double finish_score(const double* terms, size_t count, size_t stride) {
  if (count == 1) return terms[0];
  if (terms[stride] == 0 || terms[3 * stride] == 0) return 0;
  return terms[0] / terms[stride] - terms[2 * stride] / terms[3 * stride];
}

// What the neighbourhoods will be like, for the plan.
struct Forecast {
  double share;      // of the rows that are a target's neighbours, roughly
  bool factors;      // whether each neighbour has its own
  bool short_runs;   // whether nearly every one has a membership of its own
  bool wide_masses;  // whether some weigh next to nothing beside others
  bool bears_error;  // whether distances that are a little off give the same ones, as a rule
};

}  // namespace multisurf

#endif
