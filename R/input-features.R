# A column is declared "numeric", "ordered", "discrete" or "continuous". From that and its values,
# the engine settles its type: "discrete", "continuous" or "inert".

# Makes the table's storage readable, and adds what is known of each column before its values are:
# what it is `declared` to be, and the positions of the `unordered` categories.
# `discrete` may also name `others`, which are not features.
declare_features <- function(table, discrete, call, others = NULL, max_memory = NULL) {
  if (length(table$names) == 0) {
    abort_input("There is no usable feature: the data has no column beside the outcome.", call)
  }
  if (is.character(discrete) && !is.null(others)) discrete <- setdiff(discrete, others)
  forced <- forced_discrete(table, discrete, call)
  if (table$storage$kind == "list") {
    prepared <- prepare_columns(
      table$storage$values, table$names, forced, call, table$named, max_memory
    )
    table$storage$copied <- prepared$copied
    table$storage$values <- prepared$columns
    table$row_numbers <- prepared$row_numbers
    declared <- prepared$declared
    table$unordered <- prepared$unordered
  } else {
    kind <- if (isTRUE(table$storage$logical)) "discrete" else "numeric"
    declared <- rep(kind, length(table$names))
  }
  if (isFALSE(discrete)) {
    declared[declared != "discrete"] <- "continuous"
  }
  declared[forced] <- "discrete"
  if (is.character(discrete)) table$unordered <- c(table$unordered, forced)
  table$declared <- declared
  table
}

# Their positions.
forced_discrete <- function(table, discrete, call) {
  if (identical(discrete, "auto") || rlang::is_bool(discrete)) {
    return(if (isTRUE(discrete)) seq_along(table$names))
  }
  expected <- "{.val auto}, {.code TRUE}, {.code FALSE} or names of features"
  check_arg(is.character(discrete), "discrete", expected, call)
  find_features(table, discrete, "discrete", "names", call)
}

# Some feature is inert, or has an infinite value and so is NA among `types`.
report_unusable_features <- function(types, input, call) {
  table <- input$table
  infinite <- table$names[is.na(types)]
  inert <- table$names[which(is_inert(types))]
  if (length(infinite) > 0) {
    abort_input(c(
      "There are infinite values in {some(infinite)}.",
      i = "Replace them with {.code NA} or a finite value. For the log of counts, use {.fn log1p}."
    ), call)
  }
  explained <- if (!is.null(input$covariates)) "One that the covariates explain counts as constant."
  if (length(inert) == length(types)) {
    problem <- "There is no usable feature, only constant, empty or ID ones: {some(inert)}."
    abort_input(c(problem, i = explained), call)
  }
  inform(c(
    "Ignored {length(inert)} constant, empty or ID column{?s}: {some(inert)}.",
    i = if (isTRUE(table$row_numbers)) {
      "The first looks like row numbers. To score it, name it in the formula."
    },
    i = explained
  ))
}

type_counts <- function(types) {
  `names<-`(tabulate(types, 3), attr(types, "levels"))
}

is_inert <- function(types) {
  unclass(types) == match("inert", attr(types, "levels"))
}

# A few discrete columns, such as sex beside 20,000 genes, do not turn the ramp on.
choose_ramp <- function(ramp, counts, published) {
  if (is.logical(ramp)) {
    return(ramp)
  }
  counts[["discrete"]] > 0 && (published || 9 * counts[["discrete"]] >= counts[["continuous"]])
}

check_feature_weights <- function(weights, names, call) {
  valid <- is.numeric(weights) && all(is.finite(weights) & weights >= 0)
  if (!valid || length(weights) != length(names)) {
    abort_input(c(
      "{.arg feature_weights} must be finite numbers, none negative, and one for each feature.",
      i = "The data has {length(names)} feature{?s}."
    ), call)
  }
  if (is.null(names(weights)) || identical(names(weights), names)) {
    return(as.double(weights))
  }
  positions <- match(names, names(weights))
  unmatched <- names[is.na(positions) | duplicated(positions)]
  if (length(unmatched) > 0) {
    abort_input("{.arg feature_weights} has names, but no weight for {some(unmatched)}.", call)
  }
  as.double(weights[positions])
}
