# Other Relief software, where it is installed, against our fit of the same method on the same data.
# All get two threads, and every row as a target.

peer_shapes <- data.frame(
  type = c("genotypes", "genotypes", "genotypes", "continuous"),
  n = c(40, 1600, 400, 400), p = c(10, 20, 1000, 1000)
)

# A peer's `time` takes a data frame with the outcome `y`, and gives the best of three runs. It gets
# only the shapes of up to `most_rows` rows. NULL stands for a peer that is not installed.
r_peer <- function(package, fit, most_rows = Inf) {
  if (requireNamespace(package, quietly = TRUE)) {
    list(
      name = paste(package, packageVersion(package)), method = "relieff", most_rows = most_rows,
      time = function(data) race(list(function() fit(data)), pause = 0)
    )
  }
}

python_peer <- function(name) {
  python <- Sys.getenv("MULTISURF_PYTHON", "python3")
  run <- function(...) system2(python, shQuote(c("bench/peers.py", name, ...)), stdout = TRUE)
  version <- if (nzchar(Sys.which(python))) run()
  if (length(version)) {
    list(
      name = paste(name, version), method = "multisurf", most_rows = Inf,
      time = function(data) {
        file <- tempfile(fileext = ".csv")
        write.csv(data.matrix(data), file, row.names = FALSE)
        as.numeric(run(file))
      }
    )
  }
}

bench_peers <- function() {
  peers <- Filter(Negate(is.null), list(
    r_peer("CORElearn", function(data) {
      CORElearn::attrEval("y", data, "ReliefFequalK", kNearestEqual = 10, maxThreads = 2)
    }),
    r_peer("FSelectorRcpp", most_rows = 40, function(data) {
      FSelectorRcpp::relief(y ~ ., data, neighboursCount = 10, sampleSize = nrow(data))
    }),
    python_peer("scikit-rebate"),
    python_peer("fast-select")
  ))
  for_each_row(peer_shapes, function(type, n, p) {
    x <- make_features(type, n, p)
    y <- two_classes(n)
    data <- data.frame(if (type == "genotypes") as_factors(x) else x, y)
    for_each_row(list(Filter(function(peer) n <= peer$most_rows, peers)), function(peer) {
      theirs <- peer$time(data)
      ours <- race(list(fit_job(x, y, peer$method)), seconds = 0.2, pause = 0)
      result(type, c(n, p), peer$method, paste("times as fast as", peer$name), theirs / ours,
        seconds = ours, baseline_seconds = theirs
      )
    })
  })
}
