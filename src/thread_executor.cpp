#include "thread_executor.h"

// Leaves out a class that is not needed here, and that in RcppParallel 5.1.6 makes GCC warn.
#define __RCPP_PARALLEL_RMATRIX__  // NOLINT(bugprone-reserved-identifier)
#include <RcppParallel.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <future>
#include <mutex>
#include <string>
#include <thread>
#include <utility>

#include "core/base/refusal.h"

namespace multisurf {
namespace {

// Cycles of work below which waking another thread costs more than it saves.
constexpr double kLeastWorkForThreads = 2e5;
// Cycles for each worker above which the main thread does no task, and stays free for R.
constexpr double kLeastWorkToWatch = 1e8;

// One instance runs in each thread slot and pulls tasks. RcppParallel's TinyThread back end would
// ignore a thread count and swallow exceptions.
class Queue final : public RcppParallel::Worker {
 public:
  Queue(const Executor::Task& task, std::size_t tasks) : task_(task), tasks_(tasks) {}

  void operator()(std::size_t first_slot, std::size_t end_slot) override {
    try {
      for (std::size_t slot = first_slot; slot < end_slot; ++slot) {
        for (std::size_t index = next_++; index < tasks_; index = next_++) task_(index, slot);
      }
    } catch (...) {
      fail();
    }
  }

  void run_on(std::size_t slots) {
    RcppParallel::parallelFor(0, slots, *this, 1, static_cast<int>(slots));
  }
  double share_begun() const {
    return static_cast<double>(std::min(next_.load(), tasks_)) / static_cast<double>(tasks_);
  }

  // Keeps the exception in flight, and lets no further task begin.
  void fail() {
    const std::lock_guard<std::mutex> lock(mutex_);
    if (!error_) error_ = std::current_exception();
    next_ = tasks_;
  }

  void finish() const {
    if (error_) std::rethrow_exception(error_);
  }

 private:
  const Executor::Task& task_;
  std::size_t tasks_;
  std::atomic<std::size_t> next_{0};
  std::mutex mutex_;
  std::exception_ptr error_;
};

// TBB prints a warning if it is asked for more threads than there are cores.
std::size_t within_cores(std::size_t threads) {
  static const std::size_t cores = std::thread::hardware_concurrency();
  const bool is_tbb = RcppParallel::internal::backend() == RcppParallel::internal::BACKEND_TBB;
  return cores == 0 || !is_tbb ? threads : std::min(threads, cores);
}

}  // namespace

ThreadExecutor::ThreadExecutor(std::size_t threads, Report report)
    : threads_(within_cores(threads)), workers_(threads_), report_(std::move(report)) {}

void ThreadExecutor::begin(std::size_t most_workers, double work) {
  workers_ = std::clamp<std::size_t>(most_workers, 1, threads_);
  total_ = std::max(work, 1.0);
  done_ = 0;
}

void ThreadExecutor::report_if_due(double done) {
  if (Clock::now() < next_report_) return;
  // Work that turns up late must not move the bar back.
  reported_ = std::clamp(done / total_, reported_, 1.0);
  report_(reported_);
  next_report_ = Clock::now() + kReportTime;
}

void ThreadExecutor::run(std::size_t tasks, double work, const Task& task) {
  const std::size_t slots = work < kLeastWorkForThreads ? 1 : std::min(workers_, tasks);
  for (std::size_t index = 0; slots <= 1 && index < tasks; ++index) {
    task(index, 0);
    report_if_due(done_ + work * static_cast<double>(index + 1) / static_cast<double>(tasks));
  }
  if (slots > 1) share_out(tasks, slots, work, task);
  report_if_due(done_ += work);
}

// The workers never stop for a report, which would idle them until the slowest had finished.
void ThreadExecutor::share_out(std::size_t tasks, std::size_t slots, double work,
                               const Task& task) {
  Queue queue(task, tasks);
  try {
    if (work < kLeastWorkToWatch * static_cast<double>(slots)) {
      queue.run_on(slots);
    } else {
      std::future<void> running = std::async(std::launch::async, [&] { queue.run_on(slots); });
      try {
        while (running.wait_until(next_report_) == std::future_status::timeout)
          report_if_due(done_ + work * queue.share_begun());
      } catch (...) {
        queue.fail();
      }
      running.get();
    }
    if (queue.share_begun() < 1) throw std::runtime_error("none took the work");
  } catch (const std::runtime_error& error) {
    throw Refusal(std::string("The system could not start a thread (") + error.what() +
                  "). Set fewer `threads`.");
  }
  queue.finish();
}

}  // namespace multisurf
