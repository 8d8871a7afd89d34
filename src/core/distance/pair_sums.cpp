#include "core/distance/pair_sums.h"

#include <algorithm>
#include <numeric>

namespace multisurf {
namespace {

double complete_weight(const PanelSet& panels) {
  double weight = 0;
  for (const Panel& panel : panels) {
    if (!panel.gaps) weight = std::accumulate(panel.weights.begin(), panel.weights.end(), weight);
  }
  return weight;
}

double pairs_in(const Tile& tile) {
  return static_cast<double>(tile.target_count * tile.row_end) / (tile.triangle ? 2 : 1);
}

}  // namespace

PairSums::PairSums(const PanelSet& panels, bool euclidean)
    : table_(panels.table()),
      euclidean_(euclidean),
      gaps_(panels.any_gaps()),
      rough_(panels.is_rough()) {}

Tile PairSums::whole(Rows targets, double sign) const {
  return {targets.data, targets.size, 0, round_up(table_.rows(), kRowGroup), !all_rows_.empty(),
          sign,         sums_->n_rows};
}

void PairSums::compute_block(const PanelSet& panels, Rows targets, PanelReader& reader,
                             Executor& executor) {
  constexpr size_t kMostShareBytes = size_t{6} << 20U;
  const size_t bytes =
      sums_.reshape(odd_lines(table_.rows()), matrices() * targets.size).n_elem * sizeof(double);
  complete_weight_ = complete_weight(panels);
  const size_t shares = std::min(
      {std::min(reader.batch_bytes(), +kMostShareBytes) / bytes, panels.size() / 4, size_t{64}});
  if (!all_rows_.empty() && shares >= 8 && panels.suits_one_worker()) {
    add_by_panels(panels, whole(targets, 1), shares / 4 * 4, reader, executor);
  } else {
    add_by_tiles(panels, whole(targets, 1), reader, executor);
  }
}

void PairSums::compute_all(const PanelSet& panels, PanelReader& reader, Executor& executor) {
  all_rows_.resize(table_.rows());
  std::iota(all_rows_.begin(), all_rows_.end(), 0);
  compute_block(panels, view(all_rows_), reader, executor);
}

void PairSums::subtract(const PanelSet& panels, PanelReader& reader, Executor& executor) {
  complete_weight_ -= complete_weight(panels);
  add_by_tiles(panels, whole(view(all_rows_), -1), reader, executor);
}

// The workers encode a batch of panels together, and then each takes tiles of pairs through it.
void PairSums::add_by_tiles(const PanelSet& panels, const Tile& all, PanelReader& reader,
                            Executor& executor) {
  const size_t workers = executor.workers();
  const double wanted_area =
      workers == 1 ? kInfinity : pairs_in(all) / static_cast<double>(16 * workers);
  // A tile first fetches its targets, which pays over many rows. A few targets take yet more.
  const auto height =
      round_up(static_cast<size_t>(std::clamp(std::sqrt(wanted_area / 4), 1.0, 128.0)), kRowGroup);
  size_t width = 4 * height * height / std::min(height, all.target_count);
  width = round_up(width, gaps_ && width > kGapRows / 4 ? kGapRows / 2 : 2 * kRowGroup);
  const size_t across = ceiling_ratio(all.row_end, width);
  const size_t down = ceiling_ratio(all.target_count, height);

  for (Range batch{0, 0}; batch.end < panels.size();) {
    // Each batch goes through all the sums.
    batch = reader.load(panels, batch.end, bytes() / 4, executor);
    executor.run(
        across * down, pairs_in(all) * panels.pair_cost(batch), [&](size_t task, size_t worker) {
          const size_t first = task % down * height;
          Tile tile = all;
          tile.targets += first;
          tile.target_count = std::min(height, all.target_count - first);
          tile.row_begin = task / down * width;
          if (all.triangle && tile.row_begin > first) return;
          // One tile has all the pairs among its targets, since it mirrors them onto each other.
          const bool diagonal = all.triangle && tile.row_begin + width > first;
          tile.row_end = std::min(diagonal ? first + height : tile.row_begin + width, all.row_end);
          double* sums = sums_->colptr(first);
          if (all.sign > 0 && batch.begin == 0) clear(tile, sums);
          for (size_t index = batch.begin; index < batch.end; ++index)
            add_panel(panels[index], reader.fetch(index, worker), tile, sums);
          if (all.triangle && batch.end == panels.size()) mirror(tile);
        });
  }
}

// With few rows, a panel and all pairs fit in one worker's cache. Each share of the panels gets
// sums of its own, and those are added in order.
void PairSums::add_by_panels(const PanelSet& panels, const Tile& all, size_t shares,
                             PanelReader& reader, Executor& executor) {
  const size_t size = sums_->n_elem;
  Workspace memory;
  arma::mat& by_share = memory.reshape(size, shares);
  reader.load_none(panels, executor);
  executor.run(
      shares, pairs_in(all) * panels.pair_cost(panels.all()), [&](size_t share, size_t worker) {
        by_share.col(share).zeros();
        for (size_t index = share * panels.size() / shares;
             index < (share + 1) * panels.size() / shares; ++index)
          add_panel(panels[index], reader.fetch(index, worker), all, by_share.colptr(share));
      });
  arma::vec total(sums_->memptr(), size, false, true);
  const size_t step = 16 * sums_->n_rows;
  executor.run(ceiling_ratio(size, step), static_cast<double>(by_share.n_elem),
               [&](size_t task, size_t /*worker*/) {
                 const arma::span part(task * step, std::min(size, (task + 1) * step) - 1);
                 total(part).zeros();
                 for (size_t share = 0; share < shares; ++share)
                   total(part) += by_share(part, share);
               });
  mirror(all);
}

void PairSums::add_panel(const Panel& panel, const char* data, const Tile& tile,
                         double* sums) const {
  const Kernels& kernels = table_.kernels();
  double* shared = panel.gaps ? sums + cells() : nullptr;
  if (panel.layout == Layout::kPackedPanel) {
    return kernels.packed_distances(panel.packed(data), tile, panel.presence ? nullptr : sums,
                                    shared);
  }
  kernels.real_distances(panel.real_panel(), reinterpret_cast<const double*>(data),
                         panel.weights.data(), tile, panel.presence ? shared : sums);
}

void PairSums::clear(const Tile& tile, double* sums) const {
  for (size_t matrix = 0; matrix < matrices(); ++matrix, sums += cells()) {
    for (size_t index = 0; index < tile.target_count; ++index)
      std::fill(sums + index * tile.stride + tile.row_begin,
                sums + index * tile.stride + tile.row_end, 0.0);
  }
}

void PairSums::mirror(const Tile& tile) const {
  const size_t first = tile.targets[0];
  const size_t end = first + tile.target_count;
  arma::mat& sums = *sums_;
  for (size_t offset = 0; offset < sums.n_cols; offset += table_.rows()) {
    for (size_t row = tile.row_begin; row < std::min(tile.row_end, end); ++row) {
      for (size_t target = std::max(first, row + 1); target < end; ++target)
        sums.at(target, offset + row) = sums.at(row, offset + target);
      // The kernels read whole groups of rows.
      for (size_t pad = end; pad % kRowGroup != 0; ++pad) sums.at(pad, offset + row) = 0;
    }
  }
}

void PairSums::read_others(size_t index, Row target, double* out) const {
  const double* sums = sums_->colptr(all_rows_.empty() ? index : target);
  table_.kernels().normalise(sums, gaps_ ? sums + cells() : nullptr, complete_weight_, euclidean_,
                             round_up(table_.rows(), kRowGroup), out);
}

}  // namespace multisurf
