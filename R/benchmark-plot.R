#' Power heatmaps from a benchmark
#'
#' Draws a panel for each configuration and a row for each method. The colour is the share of data
#' sets in which all the causal features rank within a top percentage of the features: orange below
#' 80% and blue from there up. At the left edge they must come before every other feature. A grey
#' row was not run.
#'
#' @param x,object A `relief_benchmark` from [run_benchmark()], or some of its rows.
#' @param columns A whole number: panels in each row of the plot.
#' @param ... Must be empty.
#' @return A ggplot.
#' @examples
#' results <- run_benchmark(
#'   "epistasis2_n200_h0.4_easy", c("multisurf", "relieff", "anova_f"),
#'   replicates = 5, seed = 1, threads = 2
#' )
#' plot(results)
#' @export
plot.relief_benchmark <- function(x, columns = 4, ...) {
  rlang::check_dots_empty()
  check_results(x)
  check_count(columns)
  power <- power_curves(benchmark_runs(x))
  new_plot(power, ggplot2::aes(.data$percentile, .data$method, fill = .data$power)) +
    ggplot2::geom_raster() +
    ggplot2::geom_hline(yintercept = seq_len(nlevels(power$method)) + 0.5, colour = "white") +
    ggplot2::facet_wrap("panel", ncol = columns) +
    ggplot2::scale_x_continuous(
      breaks = c(0, 25, 50, 75), labels = c("First", 25, 50, 75), expand = c(0, 0)
    ) +
    ggplot2::scale_y_discrete(limits = rev(levels(power$method)), expand = c(0, 0)) +
    power_scale() +
    ggplot2::labs(x = "Top percentage of the features", y = NULL) +
    ggplot2::theme(
      legend.position = "top",
      legend.key.width = ggplot2::unit(2.5, "lines"),
      legend.key.height = ggplot2::unit(0.7, "lines"),
      legend.title = ggplot2::element_text(vjust = 1),
      panel.background = ggplot2::element_rect(fill = "grey80", colour = NA),
      panel.grid = ggplot2::element_blank(),
      panel.border = ggplot2::element_rect(fill = NA, colour = "grey70"),
      panel.spacing.x = ggplot2::unit(0.8, "lines")
    )
}

#' @rdname plot.relief_benchmark
#' @method autoplot relief_benchmark
#' @rawNamespace S3method(ggplot2::autoplot, relief_benchmark)
autoplot.relief_benchmark <- function(object, columns = 4, ...) { # nolint: object_name_linter.
  plot.relief_benchmark(object, columns, ...)
}

# Orange against blue is distinct under the common kinds of colour blindness, and so is the jump
# from dark to light at 80%.
power_scale <- function() {
  ggplot2::scale_fill_gradientn(
    "Power", colours = c("#FFFFFF", "#FDB863", "#B35806", "#9ECAE1", "#08519C"),
    values = c(0, 0.4, 0.8 - 2e-6, 0.8 - 1e-6, 1), limits = c(0, 1),
    breaks = 0:5 / 5, labels = paste0(0:5 * 20, "%")
  )
}

power_curves <- function(runs) {
  percentiles <- 0:100
  runs$panel <- panel_labels(runs)
  runs$method <- result_labels(runs)
  cell <- group_numbers(runs[c("panel", "method")])
  needed <- ifelse(runs$worst <= runs$causal, 0, 100 * runs$worst / runs$features)
  found <- rowsum(outer(needed, percentiles + 1e-9, `<=`) + 0, cell) / tabulate(cell)
  first <- rep(which(!duplicated(cell)), length(percentiles))
  data.frame(
    panel = runs$panel[first], method = runs$method[first],
    percentile = rep(percentiles, each = nrow(found)), power = as.vector(found)
  )
}

panel_labels <- function(runs) {
  labels <- as.character(runs$config)
  sizes <- labels[!duplicated(group_numbers(runs[c("config", "features")]))]
  several <- labels %in% sizes[duplicated(sizes)]
  labels[several] <- paste0(labels[several], "\n", runs$features[several], " features")
  factor(labels, unique(labels))
}
