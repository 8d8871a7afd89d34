# Answers that are slow to get, and hold for as long as the process does.
process <- new.env(parent = emptyenv())

process_fact <- function(name, answer) {
  key <- sprintf("%s %d", name, Sys.getpid())
  process[[key]] %||% assign(key, answer, process)
}

thread_count <- function(threads, call) {
  threads <- check_count(threads %||% default_threads(), arg = "threads", call = call)
  # TBB's threads do not survive a fork.
  if (process_fact("is_forked", parallelly::isForkedChild())) 1 else min(threads, 4096)
}

default_threads <- function(cores = process_fact("cores", parallelly::availableCores())) {
  from_variable <- function() {
    threads <- strtoi(Sys.getenv("RCPP_PARALLEL_NUM_THREADS"), 10)
    if (isTRUE(threads > 0)) threads
  }
  getOption("multisurf.threads") %||% from_variable() %||% unname(cores)
}

# Workers on the `home` machine share its threads. One on another machine has that to itself,
# although future sets `mc.cores` to 1 there.
worker_threads <- function(home) {
  if (identical(machine_name(), home$name)) {
    return(max(1, home$threads))
  }
  rlang::local_options(mc.cores = NULL)
  default_threads(parallelly::availableCores())
}

machine_name <- function() {
  Sys.info()[["nodename"]]
}
