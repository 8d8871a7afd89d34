#include "core/layout/panel_set.h"

#include <algorithm>
#include <functional>
#include <numeric>
#include <utility>

namespace multisurf {

PanelSet::PanelSet(const FeatureTable& table, std::vector<Panel> panels)
    : table_(table), panels_(std::move(panels)), offsets_{0} {
  for (const Panel& panel : panels_) {
    const size_t bytes = round_up(panel.bytes(), 64);
    offsets_.push_back(offsets_.back() + bytes);
    largest_bytes_ = std::max(largest_bytes_, bytes);
  }
}

double PanelSet::pair_cost(Range range, double neighbours) const {
  return std::accumulate(
      begin() + range.begin, begin() + range.end, 0.0,
      [=](double cost, const Panel& panel) { return cost + panel.pair_cost(neighbours); });
}

bool PanelSet::any_gaps() const {
  return std::any_of(begin(), end(), [](const Panel& panel) { return panel.gaps; });
}

bool PanelSet::is_rough() const {
  return std::any_of(begin(), end(), [](const Panel& panel) { return panel.is_rough(); });
}

size_t PanelSet::worker_bytes() const {
  size_t row_bytes = 0;
  for (const Panel& panel : panels_) row_bytes = std::max(row_bytes, Encoder::row_bytes(panel));
  return row_bytes * table_.padded_rows() + (suits_one_worker() ? largest_bytes_ : 0);
}

void PanelSet::keep(Executor& executor) { PanelReader(0).encode(*this, all(), kept_, executor); }

Range PanelReader::load_none(const PanelSet& panels, Executor& executor) {
  panels_ = &panels;
  while (workers_.size() < executor.workers()) workers_.push_back({Encoder(panels.table_), {}});
  loaded_ = {0, 0};
  return panels.all();
}

Range PanelReader::load(const PanelSet& panels, size_t begin, size_t least_bytes,
                        Executor& executor) {
  panels_ = &panels;
  // Enough to be worth a barrier and to share out, and no more, so that it stays in the cache.
  const size_t wanted_bytes = std::max(executor.workers() << 21U, least_bytes);
  const size_t wanted_pieces = 4 * executor.workers();
  Range batch{begin, begin + 1};
  size_t pieces = panels[begin].pieces();
  while (batch.end < panels.size() && panels.bytes({begin, batch.end + 1}) <= batch_bytes_ &&
         (panels.bytes(batch) < wanted_bytes || pieces < wanted_pieces)) {
    pieces += panels[batch.end++].pieces();
  }
  if (panels.kept_.bytes() == 0) encode(panels, batch, batch_, executor);
  return loaded_ = batch;
}

void PanelReader::encode(const PanelSet& panels, Range batch, Buffer& buffer, Executor& executor) {
  load_none(panels, executor);
  std::vector<std::pair<size_t, size_t>> pieces;
  double values = 0;
  for (size_t index = batch.begin; index < batch.end; ++index) {
    for (size_t piece = 0; piece < panels[index].pieces(); ++piece)
      pieces.emplace_back(index, piece);
    values += static_cast<double>(panels[index].size() * panels.table_.rows());
  }
  char* start = buffer.reserve<char>(panels.bytes(batch));
  executor.run(pieces.size(), values, [&](size_t task, size_t worker) {
    const auto [index, piece] = pieces[task];
    workers_[worker].encoder.encode(panels[index], piece,
                                    start + panels.bytes({batch.begin, index}));
  });
  if (std::none_of(panels.begin() + batch.begin, panels.begin() + batch.end,
                   std::mem_fn(&Panel::is_packed_strip)))
    return;
  executor.run(batch.size(), values / kWordBits, [&](size_t task, size_t /*worker*/) {
    const size_t index = batch.begin + task;
    Encoder::finish(panels[index], start + panels.bytes({batch.begin, index}));
  });
}

const char* PanelReader::fetch(size_t index, size_t worker) {
  const PanelSet& panels = *panels_;
  if (panels.kept_.bytes() > 0) return panels.kept_.data<char>() + panels.bytes({0, index});
  if (loaded_.size() > 0) return batch_.data<char>() + panels.bytes({loaded_.begin, index});
  char* data = workers_[worker].panel.reserve<char>(panels.largest_bytes_);
  for (size_t piece = 0; piece < panels[index].pieces(); ++piece)
    workers_[worker].encoder.encode(panels[index], piece, data);
  Encoder::finish(panels[index], data);
  return data;
}

}  // namespace multisurf
