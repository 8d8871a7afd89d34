# The fixed cost of a call, against that of version 0.1.0 in the library MULTISURF_FIRST_RELEASE.

bench_fixed <- function() {
  first_release <- Sys.getenv("MULTISURF_FIRST_RELEASE")
  if (!nzchar(first_release)) {
    return(NULL)
  }
  sessions <- lapply(list(.libPaths(), c(first_release, .libPaths())), function(libraries) {
    callr::r_session$new(callr::r_session_options(libpath = libraries))
  })
  on.exit(for (session in sessions) session$close())
  measure <- function(name, x, y) {
    times <- replicate(10, vapply(sessions, function(session) session$run(best_fit, list(x, y)), 0))
    times <- apply(times, 1, min)
    result(name, dim(x), "multisurf", "share of the first release's time", times[1] / times[2],
      at_most = 0.5, seconds = times[1], baseline_seconds = times[2]
    )
  }
  golub <- file.path(Sys.getenv("MULTISURF_DATA"), "real", "golub.csv.gz")
  golub <- if (file.exists(golub)) read.csv(golub)
  rbind(
    measure("genotypes", make_features("genotypes", 200, 20), two_classes(200)),
    measure("continuous", make_features("continuous", 200, 20), two_classes(200)),
    if (!is.null(golub)) measure("golub", golub[names(golub) != "class"], golub$class)
  )
}

best_fit <- function(x, y) {
  options(multisurf.threads = 2)
  fit <- multisurf::multisurf
  min(replicate(100, {
    start <- unclass(Sys.time())
    fit(x, y)
    unclass(Sys.time()) - start
  }))
}
