#' @rdname relief_fit
#' @export
print.relief_fit <- function(x, n = 10, ...) {
  print(summary(x, n = n))
  invisible(x)
}

#' @rdname relief_fit
#' @export
summary.relief_fit <- function(object, n = 20, ...) {
  check_option_names(rlang::names2(list(...)), "n", rlang::current_env())
  ranking <- as.data.frame(check_fit(object))
  about_dropped <- c("kept", "redundant_with", "correlation")
  top <- ranking[
    utils::head(which(is_kept(ranking)), check_limit(n)), !names(ranking) %in% about_dropped
  ]
  facts <- c(
    Method = describe_method(object),
    Outcome = describe_outcome(object),
    Rows = describe_rows(object),
    Covariates = if (length(object$adjustment$covariates) > 0) {
      toString(encodeString(object$adjustment$covariates))
    },
    Features = describe_features(object),
    Neighbours = sprintf(
      "%.1f hits and %.1f misses a target, on average",
      object$neighbours[["hits"]], object$neighbours[["misses"]]
    )[!identical(object$method, "rrelieff")],
    Safeguards = describe_safeguards(object),
    describe_steps(object),
    Panel = if (!is.null(object[["panel"]])) describe_panel(object$panel)
  )
  structure(
    list(facts = facts, top = top, features = length(object$scores)),
    class = "summary.relief_fit"
  )
}

#' @export
print.summary.relief_fit <- function(x, ...) {
  print_facts(x$facts)
  if (nrow(x$top) > 0) {
    cat("\n")
    # Variants have more columns than a console has room for.
    lesser <- c("a2", "missing_rate", "locus_start", "locus_end")
    shown <- x$top[union("rank", setdiff(names(x$top), c("column", lesser)))]
    shown$score <- formatC(shown$score, format = "f", digits = 4)
    print(shown, digits = 3, row.names = FALSE)
  }
  hidden <- x$features - nrow(x$top)
  if (hidden > 0) cat("... and", with_commas(hidden), "more: see as.data.frame()\n")
  invisible(x)
}

# Each text beside its name, wrapped to the console.
print_facts <- function(facts) {
  labels <- format(paste0(names(facts), ":"))
  for (index in seq_along(labels)) {
    lines <- strwrap(facts[[index]], max(getOption("width") - nchar(labels[1]) - 1, 20))
    margin <- c(labels[index], rep(strrep(" ", nchar(labels[1])), length(lines) - 1))
    writeLines(paste(margin, lines))
  }
}

with_commas <- function(count) {
  formatC(count, format = "f", digits = 0, big.mark = ",", decimal.mark = ".")
}

distance_labels <- c(
  manhattan = "Manhattan distance", euclidean = "Euclidean distance", given = "given distances"
)

describe_method <- function(fit) {
  settings <- fit$settings
  ks <- colnames(fit$stability$by_k) %||% settings[["k"]]
  toString(c(
    paste(method_labels(fit$method), collapse = " and "),
    if (!is.null(settings[["k"]])) paste("k =", toString(ks)),
    if (isTRUE(is.finite(settings$decay))) paste("decay =", settings$decay),
    if (identical(settings$miss_weights, "prior")) "misses weighted by class priors",
    distance_labels[[settings$distance]],
    if (settings$weighted) "weighted features",
    if (settings$scaling == "rank") "ranks",
    if (settings$ramp && "continuous" %in% fit$features$type) "ramp"
  ))
}

# What was done beyond one pass. Fits of format 1 have these lines as `notes`.
describe_steps <- function(fit) {
  pruning <- c(Pruning = if (!is.null(fit$pruning)) describe_pruning(fit))
  if (fit$format == 1) {
    return(c(fit$notes[names(fit$notes) != "Pruning"], pruning))
  }
  c(
    TuRF = if (!is.null(fit$turf)) describe_rounds(fit),
    VLS = if (!is.null(fit$vls)) describe_subsets(fit),
    Iterations = if (!is.null(fit$reweighting)) describe_iterations(fit),
    if (!is.null(fit$test)) describe_test(fit),
    Stability = if (!is.null(fit$stability)) describe_stability(fit),
    pruning
  )
}

describe_outcome <- function(fit) {
  outcome <- fit$outcome
  classes <- outcome$classes
  if (is.null(classes)) {
    return(toString(c(
      encodeString(outcome$name), outcome$kind,
      if (outcome$kind == "survival") paste(with_commas(outcome$events), "events"),
      if (isTRUE(fit$adjustment$sign_rule)) "by the sign rule"
    )))
  }
  sizes <- paste(encodeString(names(classes)), with_commas(classes), sep = ": ")
  shown <- c(utils::head(sizes, 10), if (length(sizes) > 10) "...")
  sprintf("%s, %d classes (%s)", encodeString(outcome$name), length(classes), toString(shown))
}

describe_rows <- function(fit) {
  rows <- fit$rows
  adjustment <- fit$adjustment
  has_covariates <- length(covariates_of(fit)) > 0
  has_weights <- isTRUE(adjustment$row_weights)
  shown <- c(TRUE, rows[["dropped"]] > 0, rows[["targets"]] < rows[["used"]])
  counts <- with_commas(rows[c("used", "dropped", "targets")])
  dropped <- paste0(
    "dropped for a missing outcome", if (has_covariates) " or covariate",
    if (has_weights) " or a weight of 0"
  )
  paste0(
    toString(paste(counts, c("used", dropped, "as targets"))[shown]),
    if (has_covariates && !is.null(adjustment) || has_weights) {
      sprintf("; %s rows' worth of weight", with_commas(round(adjustment$rows_worth)))
    }
  )
}

describe_features <- function(fit) {
  counts <- type_counts(fit$features$type)
  paste0(
    toString(paste(with_commas(counts), names(counts))[counts > 0]),
    if (!is.null(fit$settings$assay)) paste0("; assay ", some(fit$settings$assay)),
    if (fit$missing > 0) paste0("; ", signif(100 * fit$missing, 2), "% of values missing")
  )
}

describe_safeguards <- function(fit) {
  targets <- fit$safeguards[c("topped_up", "one_sided")]
  settings <- fit$settings
  scale <- settings$discrete_scale
  classes <- fit$outcome$classes
  is_mixed <- all(c("discrete", "continuous") %in% fit$features$type)
  acted <- c(
    if (settings$published) "off, as published",
    if (is_mixed && !settings$ramp && !settings$ramp_chosen) {
      paste0(
        "ramp kept off, as few features are discrete",
        if (!is.null(scale)) paste(", and their scores multiplied by", signif(scale, 2))
      )
    },
    if (settings$balance && min(classes) < max(classes)) {
      paste("classes of", paste(with_commas(range(classes)), collapse = " to "), "rows balanced")
    },
    paste(
      with_commas(targets), "of", with_commas(fit$rows[["targets"]]), "targets",
      c("topped up with neighbours", "had no hits or no misses")
    )[targets > 0]
  )
  if (length(acted) == 0) "none needed" else paste(acted, collapse = "; ")
}
