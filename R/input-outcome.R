# The outcome's `kind`; `y`, a factor, plain numbers or a Surv; and those of `rows` that have one.
check_outcome <- function(y, rows, name, options, call) {
  if (inherits(y, "Surv")) {
    return(check_survival(y, rows, name, options$outcome, call))
  }
  kind <- if ("rrelieff" %in% options$methods) "continuous" else options$outcome
  if (options$outcome == "class" && kind != "class") {
    abort_input("RReliefF takes a continuous outcome. For classes, use {.fn relieff}.", call)
  }
  if (length(rows) < length(y)) y <- y[replace(rep(NA_integer_, length(y)), rows, rows)]
  y <- outcome_values(y, name, kind, call)
  rows <- rows_with_outcome(y, rows, name, call)
  known <- if (length(rows) < length(y)) y[rows] else y
  check_outcome_values(known, name, call)
  if (kind == "auto") kind <- detect_outcome_kind(known, name)
  if (kind == "class") {
    y <- if (is.factor(y)) y else numbers_as_factor(y)
    check_class_sizes(class_sizes(y), name, call)
  }
  list(kind = kind, y = y, rows = rows)
}

rows_with_outcome <- function(y, rows, name, call) {
  kept <- if (anyNA(unclass(y))) rows[!is.na(y)[rows]] else rows
  if (length(kept) == 0) {
    abort_input("The outcome {.arg {name}} is missing in every row.", call)
  }
  if (length(kept) < length(rows)) {
    inform("Dropped {length(rows) - length(kept)} row{?s} with a missing outcome.")
  }
  kept
}

check_survival <- function(y, rows, name, kind, call) {
  type <- attr(y, "type")
  if (!isTRUE(type %in% c("right", "counting"))) {
    abort_input(c(
      "The outcome {.arg {name}} is a {.cls Surv} of type {.val {type}}, which a Cox model can't
       take.",
      i = "Give right-censored times of one kind of event, as in {.code Surv(time, status == 2)}."
    ), call)
  }
  if (kind != "auto") {
    abort_input("The outcome {.arg {name}} is a {.cls Surv}, so leave {.arg outcome} out.", call)
  }
  rlang::check_installed("survival", "for a survival outcome.", call = call)
  rows <- rows_with_outcome(y, rows, name, call)
  check_finite_outcome(unclass(y)[rows, ], name, call)
  if (count_events(y[rows]) == 0) {
    abort_input("The outcome {.arg {name}} has no event: every time is censored.", call)
  }
  list(kind = "survival", y = y, rows = rows)
}

count_events <- function(y) {
  sum(unclass(y)[, "status"])
}

# A factor or plain numbers.
outcome_values <- function(y, name, kind, call) {
  if (is.numeric(y)) {
    return(as.double(y))
  }
  if (kind == "continuous" && (is.ordered(y) || is.logical(y))) {
    return(as.double(clean_factor(y)))
  }
  is_text <- is.character(y)
  if (!is.factor(y)) y <- factor(y)
  if (!has_plain_levels(y)) {
    y <- clean_factor(y)
    way_out <- "If these really are classes, set {.code outcome = \"class\"}."
    checked <- kind != "class"
    check_misread_text(list(y), index_levels(list(y)), name, checked, is_text, way_out, call)
  }
  if (kind == "continuous") {
    abort_input(c(
      "The outcome {.arg {name}} must be numeric to be continuous, as RReliefF needs it to be.",
      i = "For classes, use another method, and leave {.arg outcome} as it is."
    ), call)
  }
  y
}

# Cleaning and checking the levels would take as long as a small fit does.
has_plain_levels <- function(y) {
  levels <- as.character(attr(y, "levels"))
  cpp_are_plain_levels(levels, most_labels) && all(tabulate(y, length(levels)) > 0)
}

check_outcome_values <- function(y, name, call) {
  ends <- range(unclass(y))
  check_finite_outcome(ends, name, call)
  if (ends[1] == ends[2]) {
    problem <- if (is.factor(y)) "has only one class" else "is constant"
    abort_input(sprintf("The outcome {.arg {name}} %s: {some(y[1])}.", problem), call)
  }
}

check_finite_outcome <- function(values, name, call) {
  if (any(is.infinite(values))) {
    abort_input(c(
      "The outcome {.arg {name}} has infinite values.",
      i = "Replace them with {.code NA} or a finite value."
    ), call)
  }
}

detect_outcome_kind <- function(y, name) {
  if (is.factor(y)) {
    return("class")
  }
  values <- unique(y)
  few_whole <- length(values) <= 10 && all(values == round(values))
  if (few_whole && length(values) > 2) {
    inform(c(
      "The outcome `{name}` has {length(values)} whole values, which are taken as classes.",
      i = "If it is a quantity, set `outcome = \"continuous\"`."
    ))
  }
  if (few_whole || length(values) == 2) "class" else "continuous"
}

# factor() is slow, and would merge numbers that print alike, such as long IDs.
numbers_as_factor <- function(y) {
  values <- sort.int(unique(y), method = "quick")
  structure(match(y, values), levels = make.unique(as.character(values)), class = "factor")
}

class_sizes <- function(y) {
  levels <- attr(y, "levels")
  sizes <- `names<-`(tabulate(y, length(levels)), levels)
  sizes[sizes > 0]
}

check_class_sizes <- function(sizes, name, call) {
  if (max(sizes) < 2) {
    abort_input(c(
      "No class of the outcome {.arg {name}} has two rows.",
      i = "Is it an ID, or a quantity? A quantity must be numeric."
    ), call)
  }
  if (min(sizes) == 1) {
    inform("The outcome `{name}` has only one row of {some(names(sizes)[sizes == 1])}.")
  }
}
