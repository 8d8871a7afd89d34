# Runs tasks on the workers of the user's future plan.

is_parallel_plan <- function() {
  isNamespaceLoaded("future") && !inherits(future::plan(), "sequential")
}

# Some schedulers offer any number of workers.
count_workers <- function() {
  workers <- future::nbrOfWorkers()
  if (is.finite(workers)) workers else 100
}

count_cores <- function(options) {
  options$threads * if (options$engine == "future") count_workers() else 1
}

# `start(at)` makes the future for one of `count` tasks, and `done(at, value)` gets each result as
# it arrives. A task whose worker is lost gets a second try. Its own errors would recur, and pass.
run_futures <- function(count, start, done, call) {
  workers <- count_workers()
  waiting <- seq_len(count)
  lost <- integer()
  running <- list()
  on.exit(cancel_futures(running))
  while (length(waiting) + length(running) > 0) {
    while (length(waiting) > 0 && length(running) < workers) {
      running[[as.character(waiting[1])]] <- tryCatch(start(waiting[1]), FutureError = identity)
      waiting <- waiting[-1]
    }
    at <- await_any(running)
    value <- tryCatch(future_value(running[[as.character(at)]]), FutureError = identity)
    running[[as.character(at)]] <- NULL
    if (!inherits(value, "FutureError")) {
      done(at, value)
    } else if (at %in% lost) {
      abort_input(c(
        "A worker was lost, and its task failed a second time. There is no result.",
        x = "{conditionMessage(value)}",
        i = "Start new workers with {.fn future::plan}. If they ran out of memory, use fewer, or
             lower {.arg max_memory}."
      ), call)
    } else {
      lost <- c(lost, at)
      waiting <- c(waiting, at)
    }
  }
}

# A future that could not be started is the condition that says why.
future_value <- function(future) {
  if (inherits(future, "Future")) future::value(future) else future
}

has_ended <- function(future) {
  !inherits(future, "Future") || tryCatch(future::resolved(future), FutureError = function(e) TRUE)
}

# The number of a task that has ended. Longer waits ask less often, to spare a cluster's scheduler.
await_any <- function(running) {
  pause <- 0.002
  repeat {
    ended <- if (length(running) == 1) 1 else Position(has_ended, running)
    if (!is.na(ended)) {
      return(as.integer(names(running)[ended]))
    }
    Sys.sleep(pause)
    pause <- min(1.05 * pause, 1)
  }
}

# After an error or an interrupt. Older versions of future can only let the workers finish.
cancel_futures <- function(futures) {
  if ("cancel" %in% getNamespaceExports("future")) {
    cancel <- getExportedValue("future", "cancel")
    for (future in Filter(Negate(has_ended), futures)) try(cancel(future), silent = TRUE)
  }
}
