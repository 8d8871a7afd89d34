# From the user's `methods` to scorers. A scorer is a list of `label`, `published` (NA where that
# means nothing), `key` (its identity in a checkpoint), and `method`, a name or the user's function.

comparator_names <- c(
  "chi_squared", "anova_f", "mutual_information", "extra_trees", "rfe_extra_trees", "random"
)
wrapper_names <- c("turf", "vls_relief", "iterative_relief")
sized_method <- "^(relieff|rrelieff|mu_relief)_k(0[.][0-9]*[1-9]|[1-9][0-9]*)$"

benchmark_scorers <- function(methods, published, call = rlang::caller_env()) {
  methods <- if (is.function(methods)) list(custom = methods) else as.list(methods)
  if (length(methods) == 0) {
    abort_input("{.arg methods} must have at least one method.", call)
  }
  scorers <- unname(Map(new_scorer, methods, rlang::names2(methods), published, list(call)))
  labels <- vapply(scorers, `[[`, "", "label")
  if (anyDuplicated(labels)) {
    abort_input("{.arg methods} repeats {some(unique(labels[duplicated(labels)]))}.", call)
  }
  scorers
}

new_scorer <- function(method, label, published, call) {
  if (is.function(method)) {
    if (label == "") {
      abort_input("A function in {.arg methods} needs a name, as in {.code list(mine = f)}.", call)
    }
    key <- paste(c(label, deparse(method)), collapse = "\n")
    return(list(label = label, published = NA, key = key, method = method))
  }
  if (!rlang::is_string(method) || !grepl(sized_method, method)) {
    check_choice(method, c(names(relief_methods), wrapper_names, comparator_names), "methods", call)
  }
  if (grepl("trees$", method) && !rlang::is_installed("ranger")) {
    abort_input("{.val {method}} needs the ranger package. Install it, or leave it out.", call)
  }
  if (method %in% comparator_names) {
    published <- NA
  }
  label <- if (label == "") method else label
  is_versioned <- isFALSE(published) || method == "turf"
  key <- paste(c(method, published, if (is_versioned) scores_version), collapse = " ")
  list(label = label, published = published, key = key, method = method)
}

# Raised when the package's own choices change a score, so that old checkpoints are not resumed.
scores_version <- 2

# Every feature's rank under one scorer; NULL if the method is not for this kind of outcome.
# `data` has `x`, `y` and `analysis`.
rank_features <- function(scorer, data, threads) {
  method <- scorer$method
  result <- if (is.function(method)) {
    method(data$x, data$y)
  } else if (method %in% comparator_names) {
    comparator_scores(method, data$x, data$y, threads)
  } else if (method %in% wrapper_names) {
    wrapper <- get(method, mode = "function")
    wrapper(data$x, data$y, published = scorer$published, threads = threads, progress = FALSE)
  } else if (startsWith(method, "rrelieff") && is.factor(data$y)) {
    return(NULL)
  } else {
    engine <- data$analysis(scorer$published)
    parts <- strsplit(method, "_k", fixed = TRUE)[[1]]
    k <- if (length(parts) == 2) as.numeric(parts[2]) else engine$options[["k"]]
    new_relief_fit(engine, score_pass(engine, parts[1], k = k), methods = parts[1])
  }
  ranking <- if (inherits(result, "relief_fit")) fit_ranks else score_ranks
  ranking(result, colnames(data$x))
}

comparator_scores <- function(method, x, y, threads) {
  switch(method,
    chi_squared = chi_squared_scores(x, y),
    anova_f = anova_scores(x, y),
    mutual_information = mutual_information_scores(x, y),
    extra_trees = tree_importance(fill_with_medians(x), y, threads),
    rfe_extra_trees = recursive_trees_scores(x, y, threads),
    random = stats::runif(ncol(x))
  )
}

# The Relief methods of a run share one encoding of a data set, and its distances. The engine opens
# when the first of them asks for it, and closes with `frame`.
local_shared_analysis <- function(x, y, threads, frame = parent.frame()) {
  force(frame)
  engine <- NULL
  function(published) {
    if (is.null(engine)) {
      given <- list(published = published, threads = threads, progress = FALSE)
      options <- complete_options(given, "multisurf", NULL)
      engine <<- local_engine(read_problem(x, y, options, NULL), options, NULL, frame = frame)
    }
    engine
  }
}

# Tied features all take the worst of their places, and features without a score come last.
score_ranks <- function(scores, features) {
  if (!is.numeric(scores) || length(scores) != length(features)) {
    abort_input("It must return a fit, or a score for each of {length(features)} features.", NULL)
  }
  if (!anyDuplicated(features) && setequal(names(scores), features)) {
    scores <- scores[features]
  }
  rank(-replace(as.vector(scores), is.na(scores), -Inf), ties.method = "max")
}

# A fit has an order of its own, which for TuRF is not that of its scores.
fit_ranks <- function(fit, features) {
  table <- as.data.frame(fit)
  tiers <- cumsum(c(TRUE, abs(diff(table$score)) > 1e-12))
  score_ranks(-tiers[order(table$column)], features)
}
