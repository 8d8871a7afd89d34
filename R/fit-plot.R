#' Plot a fit
#'
#' | `type` | Shows | Needs |
#' |---|---|---|
#' | `"top"` | The best features, by name. | |
#' | `"curve"` | All scores in order. A bend marks the end of the signal. | |
#' | `"manhattan"` | Scores or p-values along the genome. | Positions, as from [open_plink()] |
#' | `"values"` | The best features' values against the outcome. | `data` |
#' | `"stability"` | How often each feature was at the top. | [relief_stability()] |
#' | `"p_values"` | P-values against those of noise, with a 95% band. | [relief_test()] |
#'
#' The findings of a test are orange. Where thousands of points would hide each other, only one is
#' drawn.
#'
#' A Manhattan plot names peaks: variants with no better one within 5 Mb, or within a fiftieth of
#' the axis if that is less. After [prune_redundant()], only kept variants are named, and those that
#' they stand for are blue.
#'
#' Values are shown as boxes by class, or as the share of each class that has each level; as points
#' and group means against a quantity; and as Kaplan-Meier curves by level or tertile for survival.
#' They are not adjusted for covariates.
#'
#' @param x,object A [relief_fit].
#' @param type A string from the table. The default is `"values"` if `data` is given, and otherwise
#'   the first of `"stability"`, `"manhattan"` and `"top"` that the fit has.
#' @param n A whole number: how many of the best features to name or mark. By default 20, or 6 for
#'   values. A Manhattan plot by default names the three best peaks, and up to ten if they are
#'   findings or stand clear of the other scores.
#' @param data The data that was scored, or other samples of the same features.
#' @param y The outcome, as a vector or a column's name, if the fit did not find it in the data.
#' @param region A string that zooms a Manhattan plot: a chromosome, as `"7"`; a stretch of one in
#'   base pairs, as `"7:45e6-55e6"`; or a variant's name, for 2 Mb on each side of it.
#' @param show A string: whether a Manhattan plot has each variant's `"score"` or `"p_value"`. The
#'   latter has a line at the threshold for a false discovery rate of 0.05.
#' @param ... Passed from `plot()` to `autoplot()`.
#' @return A ggplot object.
#' @examples
#' fit <- multisurf(Species ~ ., iris)
#' plot(fit)
#' plot(fit, data = iris)
#' @export
plot.relief_fit <- function(x, ...) {
  autoplot.relief_fit(x, ...)
}

#' @rdname plot.relief_fit
#' @method autoplot relief_fit
#' @rawNamespace S3method(ggplot2::autoplot, relief_fit)
autoplot.relief_fit <- function(object, type = NULL, n = NULL, # nolint: object_name_linter.
                                data = NULL, y = NULL, region = NULL, show = NULL, ...) {
  call <- rlang::current_env()
  given <- names(Filter(Negate(is.null), list(data = data, y = y, region = region, show = show)))
  check_option_names(rlang::names2(list(...)), c("type", "n", names(plot_arguments)), call)
  type <- choose_plot(type, check_fit(object), given, call)
  if (!is.null(n)) check_limit(n, min = 1)
  ranking <- plotted_ranking(object, plotted_columns)
  plot <- switch(type,
    top = plot_bars(top_kept(ranking, n %||% 20), "score") + ggplot2::labs(x = "Score"),
    curve = plot_curve(ranking, n %||% 20),
    manhattan = plot_manhattan(ranking, n, region, show %||% "score", call),
    values = plot_values(object, n %||% 6, data, y, call),
    stability = plot_stability(ranking, n %||% 20, object),
    p_values = plot_p_values(ranking, object$test)
  )
  subject <- if (identical(show, "p_value")) "p_values" else type
  subject <- switch(subject,
    stability = "stability", p_values = "p-values", values = "top features", "scores"
  )
  plot + ggplot2::labs(
    title = paste(paste(method_labels(object$method), collapse = " and "), subject),
    subtitle = if (type != "values" && !is.null(object$test)) describe_marks(object)
  )
}

# The plot that each argument is for.
plot_arguments <- c(data = "values", y = "values", region = "manhattan", show = "manhattan")

choose_plot <- function(type, fit, given, call) {
  types <- c(plot_types(fit), if ("data" %in% given) "values")
  type <- type %||% unname(c(plot_arguments[given], types)[1])
  check_choice(type, c("top", "curve", names(plot_needs)), "type", call)
  if (!type %in% types) abort_input(plot_needs[[type]], call)
  stray <- given[plot_arguments[given] != type][1]
  if (!is.na(stray)) {
    abort_input("{.arg {stray}} is for {.code type = \"{plot_arguments[[stray]]}\"}.", call)
  }
  type
}

plotted_columns <- c(
  "column", "rank", "type", "chromosome", "position", "p_value", "q_value", "stability", "kept",
  "redundant_with"
)

plotted_ranking <- function(fit, columns = names(fit$features)) {
  fit$features <- fit$features[names(fit$features) %in% columns]
  ranking <- as.data.frame(fit)
  take_rows(ranking, ranking$type != "inert")
}

# As `[`, whose row names take most of the time of a genome's plot.
take_rows <- function(frame, rows) {
  if (is.logical(rows) && all(rows)) frame else list2DF(lapply(frame, `[`, rows))
}

# Of many points, the first in each cell of a grid that is finer than a point is wide.
visible_points <- function(x, y) {
  if (length(x) <= 20000) {
    return(seq_along(x))
  }
  cell <- function(values, count) {
    ends <- range(values)
    as.integer((values - ends[1]) * (count / max(diff(ends), 1e-300)))
  }
  which(!duplicated(cell(x, 600) * 512L + cell(y, 300)))
}

plot_needs <- c(
  manhattan = "A Manhattan plot needs positions, such as {.fn open_plink} provides.",
  values = "A plot of values needs {.arg data}. A fit does not hold the data that was scored.",
  stability = "A plot of stability needs a fit from {.fn relief_stability}.",
  p_values = "A plot of p-values needs a fit from {.fn relief_test}."
)

# The plots that a fit has, with its default first.
plot_types <- function(fit) {
  c(
    if (!is.null(fit$stability)) "stability",
    if (has_positions(fit)) "manhattan",
    "top", "curve",
    if (!is.null(fit$test)) "p_values"
  )
}

plot_colour <- "#0072B2"

new_plot <- function(data, mapping) {
  ggplot2::ggplot(data, mapping) + ggplot2::theme_minimal()
}

plot_bars <- function(top, column) {
  # Ranks go on the axis, because names may repeat.
  new_plot(top, ggplot2::aes(.data[[column]], factor(-.data$rank))) +
    ggplot2::geom_col(fill = plot_colour, width = 0.7, orientation = "y") +
    mark_findings(top, ggplot2::geom_col, fill = found_colour, width = 0.7, orientation = "y") +
    ggplot2::scale_y_discrete(labels = rev(printable(top$feature))) +
    ggplot2::labs(y = NULL, caption = if (!is.null(top[["kept"]])) "Pruned features left out")
}

plot_curve <- function(ranking, n) {
  # A panel, or a ranking by stability, is not in the order of its scores.
  ranking$rank <- order(order(score_keys(ranking$score)))
  line <- take_rows(ranking, visible_points(ranking$rank, ranking$score))
  new_plot(line, ggplot2::aes(.data$rank, .data$score)) +
    ggplot2::geom_hline(yintercept = 0, colour = "grey60") +
    ggplot2::geom_line(colour = "grey30") +
    ggplot2::geom_point(data = utils::head(ranking, n), colour = plot_colour) +
    mark_findings(line, ggplot2::geom_point, colour = found_colour) +
    ggplot2::scale_x_continuous(labels = with_commas) +
    ggplot2::labs(x = "Rank", y = "Score")
}
