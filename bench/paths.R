# Each path of the engine where it is chosen, against the best plan without it. Runs are left out,
# as no other path takes gaps or pooled sides.

bench_paths <- function() {
  rbind(
    measure_path("streamed", "genotypes", 5000, 200, list(streamed = FALSE)),
    measure_path("all distances", "continuous", 1000, 2000, list(all_distances = FALSE)),
    measure_path("rough distances", "continuous", 1500, 2000, list(rough = FALSE)),
    measure_path("folded sheets", "continuous", 1000, 2000, list(weighing = "sheets"), "swrf_star"),
    measure_path("sheets", "continuous", 1500, 2000, list(weighing = "runs"), "swrf_star",
      targets = 1:1400
    ),
    measure_path("counters", "genotypes", 1600, 5000, list(discrete = "lookups")),
    measure_path("lookups", "genotypes", 1600, 5000, list(discrete = "carriers"), "swrf"),
    measure_path("carriers", "genotypes", 1600, 20, list(discrete = "lookups"), "swrf_star")
  )
}

measure_path <- function(path, type, n, p, instead, ...) {
  job <- fit_job(make_features(type, n, p), two_classes(n), ...)
  times <- race(list(job, function() rlang::with_options(job(), multisurf.plan = instead)))
  result(type, c(n, p), path, "times as fast as without it",
    value = times[2] / times[1], at_least = 1.1, seconds = times[1], baseline_seconds = times[2]
  )
}
