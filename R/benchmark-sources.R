# Where a benchmark's data comes from. A task is one data set: `config`, `group`, `effect`,
# `replicate`, and one of `recipe`, `file` or `generator` to make it from.

benchmark_tasks <- function(design, replicates, causal, call = rlang::caller_env()) {
  # A configuration's name means that configuration, whatever is in the working directory.
  is_folder <- rlang::is_string(design) && dir.exists(design)
  tasks <- if (is_folder && !design %in% benchmark_design()$config) {
    folder_tasks(design, replicates, causal, call)
  } else {
    read <- if (rlang::is_bare_list(design)) generator_sources else design_sources
    sources <- read(design, call)
    check_replicates(sources, replicates, call)
    unlist(lapply(sources, function(source) {
      lapply(seq_len(replicates), function(replicate) c(source, replicate = replicate))
    }), recursive = FALSE)
  }
  if (length(tasks) == 0) {
    abort_input("{.arg design} has no data sets.", call)
  }
  unname(tasks)
}

# The estimate is a low one: what it takes to draw each data set and score it once, on fast cores.
check_replicates <- function(sources, replicates, call) {
  seconds <- vapply(sources, function(source) {
    rows <- as.double(source$recipe$rows %||% 0)
    2e-3 + rows * (source$recipe$features %||% 0) * (1e-8 + 1e-12 * rows)
  }, 0)
  count <- length(sources) * replicates
  what <- paste("Scoring", format(count, big.mark = ",", scientific = count > 1e15), "data sets")
  hint <- "Lower {.arg replicates}, or choose fewer configurations."
  workers <- if (is_parallel_plan()) count_workers() else 1
  check_duration(sum(seconds) * replicates / workers, what, hint, call)
  if (count > 1e6) {
    abort_input(c(paste(what, "is over the limit of a million a run."), i = hint), call)
  }
}

design_sources <- function(design, call) {
  if (rlang::is_string(design) && grepl("[/\\\\]", design)) {
    abort_input("There is no folder {.file {design}}.", call)
  }
  design <- check_design(design, "design", call)
  repeated <- design$config[duplicated(design[c("config", "features")])]
  if (length(repeated) > 0) {
    abort_input("Each row of {.arg design} needs its own name: {some(unique(repeated))}.", call)
  }
  lapply(seq_len(nrow(design)), function(index) {
    row <- design[index, ]
    labels <- lapply(row[c("config", "group", "effect")], as.character)
    c(labels, list(recipe = check_recipe(design_recipe(row, call), call)))
  })
}

generator_sources <- function(design, call) {
  if (!rlang::is_dictionaryish(design) || !all(vapply(design, is.function, NA))) {
    abort_input("A list in {.arg design} must hold functions, each with its own name.", call)
  }
  lapply(names(design), function(config) c(config_labels(config), generator = design[[config]]))
}

# A name from the design brings its group along.
config_labels <- function(config, design = benchmark_design()) {
  row <- match(config, design$config)
  if (is.na(row)) {
    return(list(config = config, group = config, effect = "other"))
  }
  as.list(design[row, c("config", "group", "effect")])
}

# The matrix `x`, the outcome `y`, and the column numbers of the `causal` features.
load_task <- function(task) {
  data <- if (!is.null(task$recipe)) {
    draw_data(task$recipe)
  } else if (!is.null(task$file)) {
    read_benchmark_file(task$file, task$causal)
  } else {
    task$generator()
  }
  if (!is.data.frame(data) || sum(names(data) == "y") != 1) {
    abort_input("A data set must be a data frame with one outcome column, {.field y}.", NULL)
  }
  columns <- as.list(data)[names(data) != "y"]
  causal <- which(names(columns) %in% attr(data, "causal"))
  if (length(causal) == 0) {
    abort_input(c(
      "No feature is marked as causal.",
      i = "In a file their names must match {.arg causal}. A function lists them in the attribute
           {.field causal} of its data."
    ), NULL)
  }
  y <- benchmark_outcome(data$y)
  x <- feature_matrix(columns)
  if (anyNA(y)) {
    return(list(x = x[!is.na(y), , drop = FALSE], y = y[!is.na(y)], causal = causal))
  }
  list(x = x, y = y, causal = causal)
}

# A factor for classes, so that every method sees the same kind of outcome.
benchmark_outcome <- function(y) {
  values <- unique(y[!is.na(y)])
  if (length(values) < 2) {
    abort_input("A data set needs at least two outcome values.", NULL)
  }
  if (is.numeric(y) && detect_outcome_kind(values, "y") == "continuous") y else factor(y)
}

feature_matrix <- function(columns) {
  usable <- vapply(columns, function(column) is.numeric(column) || is.logical(column), NA)
  if (!all(usable)) {
    abort_input("Features must be numbers, unlike {some(names(columns)[!usable])}.", NULL)
  }
  x <- unlist(columns, use.names = FALSE)
  dim(x) <- c(length(columns[[1]]), length(columns))
  dimnames(x) <- list(NULL, names(columns))
  x
}
