# Timing. A job is a function without arguments.

time_once <- function(job) {
  start <- Sys.time()
  job()
  as.numeric(Sys.time() - start, units = "secs")
}

# The best time of each job. They take turns, for three rounds and on until `seconds` have passed.
# The yardstick's idle threads spin on for up to 13 ms, and would take a core from the next job, so
# each waits for `pause` seconds. A sleep would let the processor go cold.
race <- function(jobs, seconds = 1, pause = 0.015) {
  times <- NULL
  while (NROW(times) < 3 || (sum(times) < seconds && NROW(times) < 100)) {
    times <- rbind(times, vapply(jobs, function(job) {
      settled <- Sys.time() + pause
      while (Sys.time() < settled) next
      time_once(job)
    }, 0))
  }
  apply(times, 2, min)
}

fit_job <- function(x, y, method = "multisurf", ..., kernel = NULL) {
  args <- list(x, y, method = method, progress = FALSE, ...)
  function() {
    rlang::local_options(multisurf.kernel = kernel)
    suppressMessages(rlang::exec("relief_score", !!!args))
  }
}

# The yardstick takes only complete data of one type, and two classes.
yardstick_job <- function(x, y, type) {
  force(x)
  classes <- as.integer(y)
  discrete <- type %in% c("genotypes", "five levels")
  function() yardstick(x, classes, discrete, threads = 2)
}

# An entry is a job with a description, and the least speed-up over the yardstick that it must show.
entry <- function(work, job, target = NA) list(work = work, job = job, target = target)

# Races the entries against the yardstick on `x` and `y`.
against_yardstick <- function(entries, x, y, type, data = type, seconds = 1) {
  times <- race(c(yardstick_job(x, y, type), lapply(entries, `[[`, "job")), seconds)
  result(
    data, dim(x), vapply(entries, `[[`, "", "work"), "times as fast as the yardstick",
    value = times[1] / times[-1], at_least = vapply(entries, `[[`, 0, "target"),
    seconds = times[-1], baseline_seconds = times[1]
  )
}

# An entry for every method with each of the outcomes that it takes.
method_entries <- function(x, outcomes, note = NULL, target = NA) {
  radius <- c("surf", "multisurf", "swrf", "multiswrf", "multiswrfdb")
  methods <- c(radius, paste0(radius, "_star"), "relieff", "mu_relief")
  grid <- rbind(
    expand.grid(method = methods, outcome = names(outcomes), stringsAsFactors = FALSE),
    c("rrelieff", "continuous outcome")
  )
  unname(Map(function(method, outcome) {
    entry(toString(c(method, outcome, note)), fit_job(x, outcomes[[outcome]], method), target)
  }, grid$method, grid$outcome))
}
