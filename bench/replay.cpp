// Runs MultiSURF as planned for 64 threads and the default memory, but a task at a time. Each
// task's time goes to the thread that would have been free first, each barrier waits for the last,
// and whatever happens outside tasks counts in full. That shows whether all threads have work. It
// cannot show how they would share the caches and the memory's bandwidth.
#include <algorithm>
#include <ctime>
#include <iostream>
#include <numeric>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "core/engine.h"

using namespace multisurf;  // NOLINT

namespace {

constexpr size_t kThreads = 64;
constexpr double kBarrierSeconds = 50e-6;  // allowed for waking the threads and meeting again

double now() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

class Replay final : public Executor {
 public:
  size_t workers() const override { return workers_; }
  void begin(size_t most_workers, double /*work*/) override {
    workers_ = std::min(most_workers, kThreads);
  }

  void run(size_t tasks, double /*work*/, const Task& task) override {
    std::vector<double> busy(workers_);
    double last = now();
    for (size_t index = 0; index < tasks; ++index) {
      const auto free_first = std::min_element(busy.begin(), busy.end());
      task(index, static_cast<size_t>(free_first - busy.begin()));
      const double start = std::exchange(last, now());
      *free_first += last - start;
    }
    saved_ += std::accumulate(busy.begin(), busy.end(), 0.0) -
              *std::max_element(busy.begin(), busy.end()) - kBarrierSeconds;
    ++barriers_;
  }

  double saved() const { return saved_; }
  size_t barriers() const { return barriers_; }

 private:
  size_t workers_ = kThreads;
  double saved_ = 0;
  size_t barriers_ = 0;
};

struct Study {
  std::string type;
  size_t rows;
  size_t columns;
  size_t targets;  // that are scored, of all the rows
};

// Columns are stretches of one pool of random values, so that a biobank needs no file.
Source source_of(const Study& study) {
  constexpr size_t kPool = size_t{1} << 22U;
  const auto start = [](size_t column) { return column * 7919 % (kPool / 2); };
  std::mt19937_64 random(1);
  const size_t rows = study.rows;
  if (study.type == "continuous") {
    std::vector<double> pool(kPool);
    std::generate(pool.begin(), pool.end(), [&] { return std::normal_distribution<>()(random); });
    return {
        rows, study.columns, [=, pool = std::make_shared<std::vector<double>>(pool)]() -> Cursor {
          return
              [=](size_t column, double* out) { std::copy_n(&(*pool)[start(column)], rows, out); };
        }};
  }
  const auto pool = std::make_shared<std::vector<Word>>();
  while (pool->size() < 2 * kPool) {
    const Word first = random() & random();
    const Word second = random() & random();
    pool->insert(pool->end(), {first ^ second, first & second});
  }
  const size_t words = kFewPlanes * ceiling_ratio(rows, kWordBits);
  const Word padding = rows % kWordBits == 0 ? 0 : ~Word{0} << rows % kWordBits;
  return {rows, study.columns, nullptr, [=]() -> CodeCursor {
            return [=](size_t column, Word* out) {
              std::copy_n(&(*pool)[2 * start(column)], words, out);
              out[words - 2] |= padding;
              out[words - 1] |= padding;
            };
          }};
}

// The seconds that the scores take.
double score(const Study& study, const Source& source, Executor& executor) {
  const double start = now();
  Engine engine(source, {std::vector(study.columns, Declared::kNumeric)}, *usable_kernels()[0], 1e9,
                executor);
  std::vector<Column> columns(study.columns);
  std::iota(columns.begin(), columns.end(), 0);
  engine.select({columns, std::vector(study.columns, 1.0)}, {columns}, executor);
  std::vector<Row> targets(study.rows);
  std::iota(targets.begin(), targets.end(), 0);
  arma::vec classes(study.rows, arma::fill::zeros);
  classes.tail(study.rows / 2).ones();
  const Method multisurf{Family::kLocal, 0.5, false, false, 0, kInfinity, false, true, false};
  engine.score({Rule(multisurf), Outcome(classes, 0), targets},
               view(targets).part(0, study.targets), std::nullopt, {}, executor);
  return now() - start;
}

}  // namespace

int main() {
  const Study studies[] = {{"genotypes", 5000, 500000, 5000},
                           {"genotypes", 50000, 50000, 4000},
                           {"continuous", 10000, 20000, 3000}};
  std::cout << "data,rows,features,targets,kernel,barriers,one_thread_seconds,replay_seconds\n";
  for (const Study& study : studies) {
    const Source source = source_of(study);
    double alone = kInfinity;
    double together = kInfinity;
    size_t barriers = 0;
    // The best of three, since one task that the system holds up delays a whole barrier.
    for (size_t turn = 0; turn < 3; ++turn) {
      SerialExecutor one;
      alone = std::min(alone, score(study, source, one));
      Replay replay;
      const double seconds = score(study, source, replay);
      together = std::min(together, seconds - replay.saved());
      barriers = replay.barriers();
    }
    std::cout << study.type << ',' << study.rows << ',' << study.columns << ',' << study.targets
              << ',' << usable_kernels()[0]->name << ',' << barriers << ',' << alone << ','
              << together << std::endl;
  }
}
