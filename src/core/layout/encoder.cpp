#include "core/layout/encoder.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <numeric>

#include "core/layout/carrier_lists.h"

namespace multisurf {
namespace {

template <size_t Planes>
void find_gaps(const Word* codes, size_t words, Word* out) {
  for (size_t word = 0; word < words; ++word, codes += Planes)
    out[word] = std::accumulate(codes, codes + Planes, ~Word{0}, std::bit_and<>());
}

}  // namespace

size_t Encoder::row_bytes(const Panel& panel) {
  using Reader = FeatureTable::Reader;
  const bool only_codes = panel.is_packed() && !panel.presence && panel.table->stores_codes();
  return (only_codes ? Reader::kCodeRowBytes : Reader::kRowBytes) +
         (panel.is_packed() ? panel.code_planes : kRowGroup) * sizeof(Word);
}

void Encoder::encode(const Panel& panel, size_t piece, void* out) {
  switch (panel.layout) {
    case Layout::kRealPanel:
      return real_panel(panel, static_cast<double*>(out));
    case Layout::kRealStrip:
      return real_strip(panel, piece * kRowGroup, static_cast<double*>(out));
    case Layout::kCarrierStrip:
      return CarrierLists::encode(panel, reader_, out);
    default:
      return packed_word(panel, piece, static_cast<Word*>(out));
  }
}

// A strip's words begin as a panel's, where no two pieces write to one cache line.
void Encoder::finish(const Panel& panel, void* out) {
  if (!panel.is_packed_strip()) return;
  panel.table->kernels().turn_groups(static_cast<Word*>(out),
                                     panel.table->padded_rows() / kRowGroup, panel.code_planes);
}

double* Encoder::panel_values(const Panel& panel, size_t index) {
  const double weight = panel.weights[index];
  if (panel.presence) {
    double* values = reader_.values(panel.columns[index]);
    table_.kernels().rescale(values, table_.padded_rows(), 0, -weight, 1);  // a gap stays NaN
    return values;
  }
  const bool squared =
      panel.difference == Difference::kSquared || panel.difference == Difference::kSquaredWithGaps;
  return reader_.scaled(panel.columns[index], squared ? std::sqrt(weight) : weight);
}

void Encoder::real_panel(const Panel& panel, double* out) {
  const size_t rows = round_up(table_.rows(), kRowGroup);
  double* sums = columns_.reserve<double>(rows);
  for (size_t index = 0; index < panel.size(); ++index)
    table_.kernels().spread(panel_values(panel, index), rows, panel.real_panel(), index, sums, out);
}

void Encoder::real_strip(const Panel& panel, size_t first, double* out) {
  const size_t rows = round_up(table_.rows(), kRowGroup);
  const size_t stride = odd_lines(table_.padded_rows());
  arma::mat columns(columns_.reserve<double>(kRowGroup * stride), stride, kRowGroup, false, true);
  double* ramps = out + table_.padded_rows() * panel.width;
  const size_t end = std::min(first + kRowGroup, panel.width);
  for (size_t index = first; index < end; ++index) {
    ramps[index] = 0;
    if (index >= panel.size()) {
      columns.col(index - first).zeros();
      continue;
    }
    const Column column = panel.columns[index];
    const double* values = reader_.scaled(column, 1, columns.colptr(index - first));
    if (panel.ramped && table_[column].type == FeatureType::kContinuous)
      ramps[index] = deviation(table_.kernels().moments(values, rows)) + kTolerance;
  }
  table_.kernels().interleave(columns.memptr(), end - first, stride, rows,
                              panel.far_gaps ? kFarGap : kMissing, out + first);
}

const Word* Encoder::panel_codes(const Panel& panel, size_t index, Word* out) {
  if (!panel.presence) return reader_.codes(panel.columns[index], out);
  table_.kernels().pack_few(panel_values(panel, index), table_.padded_rows(), {1, 1, 1}, out);
  return out;
}

// Turns the codes of 64 columns into one word of each row. Columns past the last are missing.
void Encoder::packed_word(const Panel& panel, size_t word, Word* out) {
  const size_t planes = panel.code_planes;
  const size_t length = table_.code_words(planes) + kSlack;
  Word* room = columns_.reserve<Word>(kWordBits * length);
  const size_t count =
      view(panel.columns).part(std::min(word * kWordBits, panel.size()), kWordBits).size;
  std::array<const Word*, kWordBits> columns{};
  if (count < kWordBits) {
    std::fill_n(room + count * length, length, ~Word{0});
    columns.fill(room + count * length);
  }
  for (size_t index = 0; index < count; ++index)
    columns[index] = panel_codes(panel, word * kWordBits + index, room + index * length);
  table_.kernels().transpose(columns.data(), table_.code_words(planes), planes,
                             panel.pieces() * planes * kRowGroup, out + word * planes * kRowGroup);
  const auto find = planes == kFewPlanes ? find_gaps<kFewPlanes> : find_gaps<kManyPlanes>;
  for (size_t stretch = 0; stretch < panel.gap_stretches(); ++stretch) {
    const size_t first = stretch * panel.gap_words();
    const size_t words = std::min(panel.gap_words(), table_.code_words(1) - first);
    Word* gaps =
        out + panel.packed_words() + first * panel.size() + word * kWordBits * panel.gap_words();
    for (size_t index = 0; index < count; ++index, gaps += panel.gap_words())
      find(columns[index] + first * planes, words, gaps);
  }
}

}  // namespace multisurf
