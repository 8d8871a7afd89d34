# Runs tasks here or on the user's future plan. `done(task)` gets each one with its `record` full.

run_tasks <- function(tasks, scorers, threads, done, call) {
  if (!is_parallel_plan()) {
    for (task in tasks) done(complete_task(task, scorers, threads))
    return(invisible())
  }
  batches <- in_blocks(tasks, clamp(length(tasks) %/% (4 * count_workers()), 1, 10))
  functions <- c(lapply(scorers, `[[`, "method"), lapply(tasks, `[[`, "generator"))
  needs <- needs_of(unique(Filter(is.function, functions)))
  start <- function(at) {
    work <- rlang::call2(lapply, batches[[at]], complete_task, scorers, threads)
    future::future(work, substitute = FALSE, globals = needs$globals, packages = needs$packages)
  }
  run_futures(length(batches), start, function(at, batch) lapply(batch, done), call)
}

# The global variables and packages that the user's functions refer to.
needs_of <- function(functions) {
  found <- lapply(functions, function(used) {
    future::getGlobalsAndPackages(quote(used), envir = rlang::env(used = used))
  })
  globals <- unlist(lapply(found, function(need) unclass(need$globals)), recursive = FALSE)
  list(
    globals = as.list(globals[!duplicated(names(globals))]),
    packages = unique(unlist(lapply(found, `[[`, "packages")))
  )
}

pending_scorers <- function(task, scorers) {
  Filter(function(scorer) !scorer$key %in% names(task$record$ranks), scorers)
}

# The data and each method have their own seeds, so no result depends on what else is run.
complete_task <- function(task, scorers, threads) {
  data <- task_step(task, "Loading", with_seed(task$seed, load_task(task)))
  data$analysis <- local_shared_analysis(data$x, data$y, threads)
  task$record$features <- ncol(data$x)
  task$record$causal <- colnames(data$x)[data$causal]
  for (scorer in pending_scorers(task, scorers)) {
    ranks <- task_step(task, paste("Method", scorer$label), with_seed(
      derive_seed(task$seed, "method"), rank_features(scorer, data, threads)
    ))
    task$record$ranks[[scorer$key]] <- as.integer(ranks[data$causal])
  }
  task
}

# Silences the package's notes about the data, and says where an error arose.
task_step <- function(task, step, code) {
  withCallingHandlers(code,
    multisurf_message = function(message) invokeRestart("muffleMessage"),
    error = function(error) {
      data <- if (is.null(task$file)) "{task$config}, replicate {task$replicate}" else "{task$file}"
      abort_input(sprintf("{step} failed on %s.", data), quote(run_benchmark()), parent = error)
    }
  )
}
