#include "core/interactions/screen.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>

namespace multisurf {
namespace {

constexpr size_t kMostAnchors = 64;               // that share a visit to a block
constexpr size_t kListedRows = size_t{1} << 22U;  // by those anchors together
constexpr double kCyclesPerTask = 1e8;
// So many anchors go through so many rows of a block together, while those are in the cache.
constexpr size_t kTeam = 32;
constexpr size_t kWindowRows = 1024;

// The partners from one place in the search's columns on.
struct Block {
  size_t first;
  size_t count;
  PartnerBlock view;
  Buffer marks;
  Buffer totals;
};

struct Worker {
  Worker(const Factors& factors, Quota quota)
      : reader(factors),
        best(quota),
        lead_cells(factors.rows()),
        anchor_cells(factors.rows()),
        found(factors.kernels().block_width + 1) {}

  Factors::Reader reader;
  Shortlist best;
  CellRows lead_cells;
  CellRows anchor_cells;
  std::vector<ScreenedPartner> found;
  std::vector<Anchor> anchors;
  std::vector<std::uint32_t> marks;
  std::array<Buffer, kTeam> counts;
  Buffer cells;
};

// Features are numbered by their place in the search's columns, and a set's places ascend. A tile
// is some anchors that differ in their last feature only; a task takes a tile to some of the
// blocks.
class Screen {
 public:
  Screen(const Factors& factors, Search search)
      : factors_(factors),
        kernels_(factors.kernels()),
        search_(std::move(search)),
        size_(search_.columns.size()),
        tile_size_(std::clamp<size_t>(kListedRows / factors.rows(), 4, kMostAnchors)),
        tiles_a_row_(ceiling_ratio(size_, tile_size_)),
        one_cell_(factors.rows()) {
    // A block costs what its dearest partner does, so like goes with like.
    const auto kind = [&](Column column) {
      return std::pair(factors_.levels(column), factors_.table()[column].missing > 0);
    };
    std::stable_sort(search_.columns.begin(), search_.columns.end(),
                     [&](Column a, Column b) { return kind(a) > kind(b); });
    for (size_t first = search_.order - 1; first < size_; first += kernels_.block_width) {
      const size_t count = std::min(kernels_.block_width, size_ - first);
      const Column* columns = &search_.columns[first];
      const bool gaps =
          std::any_of(columns, columns + count, [&](Column column) { return kind(column).second; });
      blocks_.push_back({first, count, {nullptr, levels(first), gaps, nullptr}, {}, {}});
    }
    all_rows_.list(search_.groups, one_cell_);
  }

  std::vector<Candidate> run(Executor& executor) {
    double largest = 0;
    for (const Block& block : blocks_) largest = std::max(largest, bytes(block));
    const double each = worker_bytes();
    // Workers take at most half of the memory, unless there is only one.
    const size_t most_workers = ceiling_ratio(factors_.workers_within(largest, each), 2);
    executor.begin(most_workers, work(0, blocks_.size()) + encoding_work(blocks_.size()));
    workers_ = per_worker<Worker>(executor, factors_, search_.quota);
    const double room = factors_.spare_bytes() - each * static_cast<double>(workers_.size());

    for (size_t begin = 0, end = 0; begin < blocks_.size(); begin = end) {
      double held = bytes(blocks_[end++]);
      while (end < blocks_.size() && (held += bytes(blocks_[end])) <= room) ++end;
      search_blocks(begin, end, executor);
    }
    Shortlist best(search_.quota);
    for (const Worker& worker : workers_) {
      for (const Candidate& candidate : worker.best.sets()) best.offer(candidate);
    }
    return best.finish();
  }

 private:
  size_t levels(size_t place) const { return factors_.levels(search_.columns[place]); }
  size_t most_cells() const { return levels(0) * (search_.order == 3 ? levels(1) : 1); }
  // If a whole block fits the cache, a team of one keeps its counts in a faster cache still.
  size_t team_size() const {
    return factors_.rows() > 4 * kWindowRows ? std::min(kTeam, tile_size_) : 1;
  }
  size_t mark_words() const { return kernels_.block_width / kMarkBits; }
  size_t total_count(const Block& block) const {
    return 2 * search_.groups.responses * block.view.levels * kernels_.block_width;
  }

  double bytes(const Block& block) const {
    const size_t words = (factors_.rows() + 1) * block.view.planes() * mark_words();
    return static_cast<double>((words + total_count(block)) * sizeof(float));
  }

  double worker_bytes() const {
    const size_t planes = blocks_[0].view.levels;
    const size_t counts = team_size() * Anchor::most_runs(search_.groups, most_cells()) * planes *
                          kernels_.block_width;
    const size_t row_bytes =
        planes * sizeof(Row) + 2 * CellRows::kRowBytes + FeatureTable::Reader::kRowBytes;
    const size_t tables = table_scratch(most_cells(), planes, kernels_.block_width) * sizeof(float);
    return static_cast<double>(tile_size_) * Anchor::most_bytes(search_.groups, most_cells()) +
           static_cast<double>(counts + tables + factors_.rows() * row_bytes +
                               4 * search_.quota.most * sizeof(Candidate));
  }

  double cycles_per_visit() const { return 2.0 * static_cast<double>(factors_.rows()) + 2000; }

  double encoding_work(size_t blocks) const {
    return 3.0 * static_cast<double>(blocks * kernels_.block_width * factors_.rows());
  }

  double work(size_t begin, size_t end) const {
    double visits = 0;
    for (size_t block = begin; block < end; ++block) {
      const auto before = static_cast<double>(blocks_[block].first + blocks_[block].count);
      visits += search_.order == 3 ? before * before / 2 : before;
    }
    return visits * cycles_per_visit() / static_cast<double>(search_.parts);
  }

  void search_blocks(size_t begin, size_t end, Executor& executor) {
    executor.run(end - begin, encoding_work(end - begin), [&](size_t task, size_t worker) {
      encode(blocks_[begin + task], workers_[worker]);
    });

    const auto span = static_cast<size_t>(
        std::ceil(kCyclesPerTask / cycles_per_visit() / static_cast<double>(tile_size_)));
    const size_t spans = ceiling_ratio(end - begin, span);
    const size_t tiles = tiles_a_row_ * (search_.order == 3 ? size_ : 1);
    const size_t tasks = spans * ceiling_ratio(tiles, search_.parts);
    // Tasks get cheaper along their numbers. Taken in strides, they make even progress.
    auto stride = static_cast<size_t>(std::min(0.618 * static_cast<double>(tasks), 1e6));
    while (std::gcd(stride, tasks) != 1) ++stride;
    executor.run(tasks, work(begin, end), [&](size_t turn, size_t worker) {
      const size_t task = turn * stride % tasks;
      const size_t tile = task / spans * search_.parts + search_.part;
      const size_t first = begin + task % spans * span;
      if (tile < tiles) search_tile(tile, first, std::min(first + span, end), workers_[worker]);
    });
    for (size_t block = begin; block < end; ++block) blocks_[block].marks = Buffer();
  }

  const Level* read(size_t place, Worker& worker) const {
    return worker.reader.levels(search_.columns[place], Gaps::kKept);
  }

  void split(const CellRows& whole, size_t place, Worker& worker, CellRows& out) const {
    out.split(whole, search_.groups, read(place, worker), levels(place),
              factors_.table().kernels());
  }

  void count(const Block& block, const Anchor* anchors, size_t team, Worker& worker) const {
    for (size_t row = 0; row < factors_.rows(); row += kWindowRows) {
      for (size_t member = 0; member < team; ++member) {
        const size_t bytes =
            anchors[member].run_count() * block.view.planes() * kernels_.block_width;
        kernels_.count_runs(block.view, anchors[member].rows(), row, row + kWindowRows,
                            worker.counts[member].reserve<std::uint8_t>(bytes));
      }
    }
  }

  float* scratch(const Block& block, const AnchorRows& anchor, Worker& worker) const {
    return worker.cells.reserve<float>(
        table_scratch(anchor.cells(), block.view.levels, kernels_.block_width));
  }

  void encode(Block& block, Worker& worker) const {
    const size_t rows = factors_.rows();
    const size_t padded = factors_.table().padded_rows();
    const size_t planes = block.view.planes();
    const size_t words = mark_words();
    auto* marks = block.marks.reserve<std::uint32_t>((rows + 1) * planes * words);
    for (size_t word = 0; word < words; ++word) {
      worker.marks.assign(planes * padded, 0);
      for (size_t partner = word; partner < block.count; partner += words) {
        const Level* levels = read(block.first + partner, worker);
        for (size_t plane = 0; plane < planes; ++plane) {
          const Level level =
              plane + 1 < block.view.levels ? static_cast<Level>(plane + 1) : kNoLevel;
          kernels_.mark_level(levels, padded, level, mark_bit(partner / words),
                              &worker.marks[plane * padded]);
        }
      }
      for (size_t row = 0; row < rows; ++row) {
        const std::uint32_t* marked = &worker.marks[search_.groups.rows[row]];
        for (size_t plane = 0; plane < planes; ++plane)
          marks[(row * planes + plane) * words + word] = marked[plane * padded];
      }
    }
    std::fill_n(marks + rows * planes * words, planes * words, 0);
    block.view.marks = marks;
    auto* totals = block.totals.reserve<float>(total_count(block));
    count(block, &all_rows_, 1, worker);
    kernels_.total_block(block.view, all_rows_.rows(), worker.counts[0].data<std::uint8_t>(),
                         scratch(block, all_rows_.rows(), worker), totals);
    block.view.totals = totals;
  }

  void search_tile(size_t tile, size_t first_block, size_t end_block, Worker& worker) const {
    const bool triples = search_.order == 3;
    const size_t lead = tile / tiles_a_row_;
    const size_t start = tile % tiles_a_row_ * tile_size_;
    const Block& last = blocks_[end_block - 1];
    const size_t begin = triples ? std::max(start, lead + 1) : start;
    const size_t end = std::min(start + tile_size_, last.first + last.count - 1);
    if (begin >= end) return;

    if (triples) split(one_cell_, lead, worker, worker.lead_cells);
    worker.anchors.resize(tile_size_);
    for (size_t place = begin; place < end; ++place) {
      split(triples ? worker.lead_cells : one_cell_, place, worker, worker.anchor_cells);
      worker.anchors[place - start].list(search_.groups, worker.anchor_cells);
    }
    for (size_t at = first_block; at < end_block; ++at) {
      const Block& block = blocks_[at];
      const size_t stop = std::min(end, block.first + block.count - 1);
      for (size_t place = begin; place < stop; place += team_size()) {
        const Anchor* anchors = &worker.anchors[place - start];
        const size_t team = std::min(team_size(), stop - place);
        count(block, anchors, team, worker);
        for (size_t member = 0; member < team; ++member) {
          offer(block, anchors[member].rows(), worker.counts[member].data<std::uint8_t>(), lead,
                place + member, worker);
        }
      }
    }
  }

  // Screens the partners that come after the anchor's last feature, which is at `place`.
  void offer(const Block& block, const AnchorRows& anchor, const std::uint8_t* counts, size_t lead,
             size_t place, Worker& worker) const {
    const size_t begin = std::max(place + 1, block.first) - block.first;
    // A little low, so that rounding here never turns away what the shortlist would take.
    const float root = std::max(worker.best.least_promise() + search_.roots[0] - 1e-3F, 0.0F);
    const size_t found = kernels_.screen_partners(
        block.view, anchor, counts, begin, block.count, root * root / search_.unit,
        scratch(block, anchor, worker), worker.found.data());
    for (size_t at = 0; at < found; ++at) {
      const auto [partner, statistic, df] = worker.found[at];
      if (partner < begin || partner >= block.count) continue;
      const size_t entry = std::min(static_cast<size_t>(std::max(df, 1.0F)), search_.roots.size());
      const float promise = std::sqrt(statistic * search_.unit) - search_.roots[entry - 1];
      if (promise < worker.best.least_promise()) continue;
      FeatureSet set{search_.columns[place], search_.columns[block.first + partner], 0};
      if (set[0] > set[1]) std::swap(set[0], set[1]);
      if (search_.order == 3) {
        set[2] = search_.columns[lead];
        std::sort(set.begin(), set.end());
      }
      worker.best.offer({promise, set});
    }
  }

  const Factors& factors_;
  const InteractionKernels& kernels_;
  Search search_;
  size_t size_;
  size_t tile_size_;
  size_t tiles_a_row_;  // for triples, a row of tiles shares the anchors' first feature
  CellRows one_cell_;
  std::vector<Block> blocks_;
  Anchor all_rows_;
  std::deque<Worker> workers_;
};

}  // namespace

std::vector<Candidate> screen_sets(const Factors& factors, Search search, Executor& executor) {
  return Screen(factors, std::move(search)).run(executor);
}

}  // namespace multisurf
