// Runs the core's tasks on RcppParallel workers, while the main thread talks to R.
#ifndef MULTISURF_THREAD_EXECUTOR_H
#define MULTISURF_THREAD_EXECUTOR_H

#include <chrono>
#include <functional>

#include "core/base/executor.h"

namespace multisurf {

class ThreadExecutor final : public Executor {
 public:
  // Called on the main thread, some ten times a second, with the share that is done. It may throw.
  using Report = std::function<void(double)>;
  using Clock = std::chrono::steady_clock;

  ThreadExecutor(std::size_t threads, Report report);

  std::size_t workers() const override { return workers_; }
  void begin(std::size_t most_workers, double work) override;
  void run(std::size_t tasks, double work, const Task& task) override;

 private:
  static constexpr std::chrono::milliseconds kReportTime{100};

  void report_if_due(double done);
  void share_out(std::size_t tasks, std::size_t slots, double work, const Task& task);

  std::size_t threads_;
  std::size_t workers_;
  Report report_;
  double total_ = 1;
  double done_ = 0;
  double reported_ = 0;
  Clock::time_point next_report_ = Clock::now() + kReportTime;
};

}  // namespace multisurf

#endif
