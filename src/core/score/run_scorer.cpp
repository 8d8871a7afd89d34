#include "core/score/run_scorer.h"

#include <algorithm>

namespace multisurf {

void RunScorer::score(const Panel& strip, const void* data, Neighbourhoods targets,
                      double* totals) {
  strip_ = &strip;
  data_ = data;
  if (strip.gaps && !statistic_.pooled) {
    const size_t step = kMaxRuns / 2 / statistic_.contrasts;
    for (size_t first = 0; first < targets.size; first += step)
      add_with_gaps(targets.part(first, step), totals);
    return;
  }
  for (const Neighbourhood& around : targets) {
    if (statistic_.pooled) {
      add_pooled(around.target, around.contrasts[0].misses, totals);
      add_pooled(around.target, around.contrasts[0].hits, totals + 2 * strip.places());
    } else {
      around.for_each_run([&](const Neighbours& run) { queue(run, {totals, nullptr}); });
    }
  }
  flush();
}

inline void RunScorer::queue(const Neighbours& run, SideSums out) {
  // Each strip reads the lists again from far out in memory. The kernel fetches the rest.
  for (size_t k = 0; k < std::min<size_t>(run.count, 64); k += 8) {
    __builtin_prefetch(run.rows + k, 0, 2);
    if (run.factors != nullptr) __builtin_prefetch(run.factors + k, 0, 2);
  }
  queued_.push_back({run, out});
  if (queued_.size() == kMaxRuns) flush();
}

void RunScorer::flush() {
  if (queued_.empty()) return;
  const FeatureTable& table = *strip_->table;
  // A few neighbours would seldom meet a row twice.
  const bool in_turns =
      forecast_.share > 0.25 && !forecast_.short_runs && table.rows() > 2 * kChunkRows;
  const size_t step = in_turns ? kChunkRows : table.rows();
  if (strip_->layout == Layout::kRealStrip) {
    table.kernels().score_real(strip_->real_strip(data_), queued_.data(), queued_.size(), step);
  } else {
    table.kernels().score_packed(strip_->packed(data_), queued_.data(), queued_.size(), 2 * step);
  }
  queued_.clear();
}

void RunScorer::add_side(Row target, const Side& side, SideSums out) {
  for (const Run& run : side.runs) queue(side.neighbours(target, run, 1), out);
}

void RunScorer::add_pooled(Row target, const Side& side, double* totals) {
  const Panel& strip = *strip_;
  arma::vec masses(totals + strip.places(), strip.places(), false, true);
  add_side(target, side, {totals, strip.gaps ? masses.memptr() : nullptr});
  if (!strip.gaps) masses += side.mass;
}

void RunScorer::add_with_gaps(Neighbourhoods group, double* totals) {
  const Panel& strip = *strip_;
  const size_t places = strip.places();
  const size_t columns = 4 * statistic_.contrasts * group.size;
  if (places * columns > side_cells_) side_cells_ = sides_.reshape(places, columns).zeros().n_elem;
  const auto for_each_contrast = [&](const auto& visit) {
    double* sums = sides_->memptr();
    for (const Neighbourhood& around : group) {
      for (size_t index = 0; index < statistic_.contrasts; ++index, sums += 4 * places) {
        visit(around.target, around.contrasts[index], SideSums{sums, sums + places},
              SideSums{sums + 2 * places, sums + 3 * places});
      }
    }
  };
  for_each_contrast([&](Row target, const Contrast& contrast, SideSums hits, SideSums misses) {
    add_side(target, contrast.hits, hits);
    add_side(target, contrast.misses, misses);
  });
  flush();
  for_each_contrast([&](Row /*target*/, const Contrast& contrast, SideSums hits, SideSums misses) {
    strip.table->kernels().add_contrast(hits, misses, places, contrast.weight, statistic_.one_sided,
                                        totals);
  });
}

}  // namespace multisurf
