# `engine = "future"`: each worker of the user's plan scores a part of the targets against all rows.
# Workers keep nothing between tasks, so any of them can take over a part that was lost.

score_on_workers <- function(engine, question, span) {
  parts <- split_targets(question$targets, count_workers())
  run <- function(task, span, ...) {
    tasks <- lapply(parts, function(part) list(task = task, question = question, part = part, ...))
    run_on_workers(engine, tasks, span)
  }
  global <- question$family == "global" && length(parts) > 1
  spans <- split_span(span, c(global, 2))
  moments <- if (global) unlist(run(part_moments, spans[[1]])) else double()
  totals <- run(score_part, spans[[2]], moments = moments)
  total <- function(name) Reduce(`+`, lapply(totals, `[[`, name))
  scores <- double(length(engine$types))
  scores[engine$selected$scored] <- cpp_finish(total("terms"))
  list(scores = scores, tally = total("tally"))
}

split_targets <- function(targets, workers) {
  count <- min(workers, length(targets))
  unname(split(targets, ceiling(seq_along(targets) * as.double(count) / length(targets))))
}

# What a worker needs: only the features in use, and no environment, which would take the user's
# variables along.
worker_job <- function(engine) {
  selected <- selected_features(engine)
  columns <- selected$scored
  options <- engine$options
  problem <- engine$problem
  table <- problem$input$table
  input <- list(
    table = list(
      storage = compact_storage(subset_storage(table$storage, columns)),
      declared = table$declared[columns]
    ),
    feature_weights = selected$weights[columns], distances = problem$input$distances
  )
  list(
    problem = list(input = input, rows = problem$rows, basis = problem$basis),
    options = list(
      scaling = options$scaling, distance = if (is.character(options$distance)) options$distance,
      max_memory = options$max_memory, threads = options$worker_threads, engine = "threads",
      progress = FALSE
    ),
    settled = list(types = engine$types[columns], ramp = engine$ramp, discrete_scale = 1),
    in_distances = match(selected$columns, columns),
    home = list(name = machine_name(), threads = options$threads %/% count_workers()),
    version = own_version
  )
}

# Leaves out a matrix's unused columns, if they are most of it.
compact_storage <- function(storage) {
  used <- as.double(storage$size) * length(storage$columns)
  if (storage$kind != "matrix" || 2 * used > length(storage$values)) {
    return(storage)
  }
  index <- list(TRUE, storage$columns)
  if (storage$transposed) index <- rev(index)
  matrix_storage(.subset(storage$values, index[[1]], index[[2]], drop = FALSE), storage$transposed)
}

# Every task's result, in order, or an error. A task is a list of a function, `task`, and its
# arguments beside the worker's engine and `span`.
run_on_workers <- function(engine, tasks, span) {
  # The user has asked for the data to be sent, whatever its size.
  rlang::local_options(future.globals.maxSize = getOption("future.globals.maxSize", Inf))
  job <- worker_job(engine)
  report <- progress_within(engine$report, span)
  call <- engine$call
  results <- vector("list", length(tasks))
  start <- function(at) {
    future::future(
      quote(tryCatch(work(job, task), error = identity)),
      substitute = FALSE, envir = baseenv(), packages = "multisurf",
      globals = list(work = work_on_task, job = job, task = tasks[[at]])
    )
  }
  run_futures(length(tasks), start, call = call, done = function(at, result) {
    if (inherits(result, "error")) {
      problem <- "A worker could not score its part of the targets."
      abort_input(c(problem, x = "{conditionMessage(result)}"), call)
    }
    results[[at]] <<- result
    report(mean(lengths(results) > 0))
  })
  results
}

# This runs on the worker, whose release may lack any name that this one has.
work_on_task <- function(job, task) {
  if (!identical(job$version, unname(getNamespaceVersion("multisurf")))) {
    abort_input("It has another version of multisurf than {job$version}.", NULL)
  }
  options <- job$options
  options$threads <- thread_count(options$threads %||% worker_threads(job$home), NULL)
  problem <- job$problem
  storage <- problem$input$table$storage
  if (storage$kind == "bed") problem$input$table$storage <- storage_on_worker(storage)
  engine <- local_engine(problem, options, NULL, whole = job$settled)
  if (!identical(engine$types, job$settled$types)) {
    abort_input("It reads other values than this session does.", NULL)
  }
  use_features(engine, job$in_distances, scored = engine$usable)
  rlang::exec(task$task, engine, !!!task[-1], span = c(0, 1))
}
