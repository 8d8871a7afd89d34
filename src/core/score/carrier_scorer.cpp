#include "core/score/carrier_scorer.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace multisurf {
namespace {

// Moves the weights and masses that a run has in a chunk to their rows' places, which are `stride`
// apart. Returns their number.
size_t scatter_side(Neighbours& unread, size_t first_row, size_t stride, double* weights,
                    double* masses) {
  const Neighbours run = unread;
  size_t k = 0;
  for (; k < run.count && run.rows[k] < first_row + kChunkRows; ++k) {
    weights[(run.rows[k] - first_row) * stride] = weight_of(run, k);
    masses[(run.rows[k] - first_row) * stride] = mass_of(run, k);
  }
  skip(unread, k);
  return k;
}

}  // namespace

void CarrierScorer::score(const Panel& strip, const void* data, Neighbourhoods targets,
                          const Sheet* sheets, double* totals) {
  const CarrierLists lists(strip, data);
  features_ = strip.size();
  codes_.resize(2 * features_);
  chunk_.reshape(kChunkRows * group_size_, 2).zeros();
  sums_.reshape(odd_lines((features_ + 1) * group_size_), kSums).zeros();
  const SideSums hits{sums(kHits), sums(kHitMass)};
  const SideSums misses{sums(kMisses), sums(kMissMass)};

  for (size_t first = 0; first < targets.size; first += group_size_) {
    const Neighbourhoods group = targets.part(first, group_size_);
    std::array<Row, kWordBits> rows{};
    std::transform(group.begin(), group.end(), rows.begin(),
                   [](const Neighbourhood& around) { return around.target; });
    lists.read_codes({rows.data(), group.size}, codes_.data());
    if (!strip.gaps) add_sheet(lists, sheets[first / kSheetTargets].view(), first % kSheetTargets);
    for (size_t contrast = 0; strip.gaps && contrast < statistic_.contrasts; ++contrast) {
      add_side(lists, group, contrast, &Contrast::hits, hits);
      add_side(lists, group, contrast, &Contrast::misses, misses);
      table_.kernels().add_contrast(hits, misses, features_ * group_size_, 1, statistic_.one_sided,
                                    sums(kTotals));
    }
  }
  const arma::mat by_target(sums(kTotals), group_size_, features_, false, true);
  arma::rowvec(totals, features_, false, true) += arma::sum(by_target, 0);
}

void CarrierScorer::add_sheet(const CarrierLists& lists, const SheetView& sheet, size_t first) {
  const size_t count = std::min(group_size_, sheet.target_count - first);
  const size_t stride = group_size_;
  double* weights = chunk_->memptr();
  for (size_t chunk = 0; chunk * kChunkRows < sheet.row_count; ++chunk) {
    const Row* starts = sheet.starts + chunk * sheet.target_count + first;
    if (starts[0] == starts[count]) continue;
    for (size_t index = 0; index < count; ++index) {
      for (size_t k = starts[index]; k < starts[index + 1]; ++k)
        weights[sheet.rows[k] * stride + index] = sheet.weights[k];
    }
    sum_chunk(lists, chunk, {1, 3}, kOnes, weights);
  }
  pick({sums(kTotals), nullptr});
}

void CarrierScorer::add_side(const CarrierLists& lists, Neighbourhoods group, size_t contrast,
                             Side Contrast::*which, SideSums out) {
  unread_.clear();
  for (size_t index = 0; index < group.size; ++index) {
    const Contrast& own = group[index].contrasts[contrast];
    for (const Run& run : (own.*which).runs)
      unread_.push_back({(own.*which).neighbours(group[index].target, run, own.weight), index});
  }
  for (size_t chunk = 0; chunk * kChunkRows < table_.rows(); ++chunk) {
    size_t count = 0;
    for (auto& [run, index] : unread_)
      count += scatter_side(run, chunk * kChunkRows, group_size_, chunk_->colptr(0) + index,
                            chunk_->colptr(1) + index);
    if (count == 0) continue;
    sum_chunk(lists, chunk, {1, 4}, kOnes, chunk_->colptr(0));
    sum_chunk(lists, chunk, {3, 4}, kGapMass, chunk_->colptr(1));
  }
  pick(out);
}

// Sums the weights over the lists of some codes into consecutive columns, and clears them.
void CarrierScorer::sum_chunk(const CarrierLists& lists, size_t chunk, Range codes, Sum first,
                              double* weights) {
  static const auto every_row = [] {
    std::array<std::uint8_t, kListHeader + kChunkRows> list{0, 0, kChunkRows};
    std::iota(list.begin() + kListHeader, list.end(), 0);
    return list;
  }();
  const auto sum_carriers = table_.kernels().sum_carriers;
  sum_carriers(weights, every_row.data(), 1, over_all_rows(first));
  for (size_t code = codes.begin; code < codes.end; ++code)
    sum_carriers(weights, lists.lists(chunk, code), features_,
                 sums_->colptr(first + code - codes.begin));
  std::fill_n(weights, chunk_->n_rows, 0);
}

void CarrierScorer::pick(SideSums out) {
  table_.kernels().pick_mismatches({codes_.data(), sums(kOnes), sums(kTwos), sums(kGaps),
                                    sums(kGapMass), over_all_rows(kOnes), over_all_rows(kGapMass)},
                                   features_, out);
  sums_->cols(kOnes, out.masses != nullptr ? kGapMass : kTwos).zeros();
}

}  // namespace multisurf
