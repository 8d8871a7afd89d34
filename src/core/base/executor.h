// How the core asks for threads, progress and interrupts without knowing about R.
#ifndef MULTISURF_CORE_BASE_EXECUTOR_H
#define MULTISURF_CORE_BASE_EXECUTOR_H

#include <algorithm>
#include <cstddef>
#include <deque>
#include <functional>

#include "kernels/types.h"

namespace multisurf {

class Executor {
 public:
  // `worker` is below workers(), and runs one task at a time. Results must not depend on it.
  using Task = std::function<void(std::size_t task, std::size_t worker)>;

  virtual ~Executor() = default;

  virtual std::size_t workers() const = 0;
  // Uses at most this many workers from now on, and measures progress against `work`.
  virtual void begin(std::size_t most_workers, double work) = 0;
  // Runs every task. `work` is their cost together, roughly in processor cycles. Throws what a
  // task throws, or when the user interrupts.
  virtual void run(std::size_t tasks, double work, const Task& task) = 0;
};

// A reader, or whatever else a worker needs to itself, for each of the executor's workers.
template <typename State, typename... Arguments>
std::deque<State> per_worker(const Executor& executor, Arguments&&... arguments) {
  std::deque<State> states;
  while (states.size() < executor.workers()) states.emplace_back(arguments...);
  return states;
}

// Calls visit(index, worker) for each index below `count`, `step` of them to a task.
template <typename Visit>
void run_in_steps(Executor& executor, std::size_t count, std::size_t step, double work,
                  const Visit& visit) {
  executor.run(ceiling_ratio(count, step), work, [&](std::size_t task, std::size_t worker) {
    for (std::size_t index = task * step; index < std::min(count, (task + 1) * step); ++index)
      visit(index, worker);
  });
}

// The same for `count` columns of so many `rows`, a few to a task.
template <typename Visit>
void run_by_columns(Executor& executor, std::size_t count, std::size_t rows, double work,
                    const Visit& visit) {
  constexpr std::size_t kValuesPerTask = std::size_t{1} << 16U;
  run_in_steps(executor, count, ceiling_ratio(kValuesPerTask, round_up(rows, kWordBits)), work,
               visit);
}

// For work that is already inside a task.
class SerialExecutor final : public Executor {
 public:
  std::size_t workers() const override { return 1; }
  void begin(std::size_t /*most_workers*/, double /*work*/) override {}
  void run(std::size_t tasks, double /*work*/, const Task& task) override {
    for (std::size_t index = 0; index < tasks; ++index) task(index, 0);
  }
};

}  // namespace multisurf

#endif
