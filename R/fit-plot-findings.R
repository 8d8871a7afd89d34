# What relief_test(), relief_stability() and prune_redundant() add to the plots of a fit.

found_colour <- "#D55E00"

is_found <- function(ranking) {
  q_value <- ranking[["q_value"]] %||% rep(NA, nrow(ranking))
  !is.na(q_value) & q_value <= usual_fdr
}

# A layer that draws the findings over the other features, or NULL if there are none.
mark_findings <- function(ranking, geom, ...) {
  found <- take_rows(ranking, is_found(ranking))
  if (nrow(found) > 0) geom(data = found, ...)
}

describe_marks <- function(fit) {
  found <- count_findings(usual_fdr, fit)
  count <- if (found == 0) "None" else paste("Orange:", with_commas(found))
  paste(count, "found at FDR", usual_fdr)
}

top_kept <- function(ranking, n) {
  take_rows(ranking, utils::head(which(is_kept(ranking)), n))
}

is_kept <- function(ranking) {
  ranking[["kept"]] %||% rep(TRUE, nrow(ranking))
}

# Where each of `count` independent p-values of noise, in order, lies 95 times in 100.
noise_band <- function(count) {
  place <- unique(round(exp(seq(0, log(count), length.out = 200))))
  quantile <- function(share) stats::qbeta(share, place, count + 1 - place)
  data.frame(expected = place / (count + 1), low = quantile(0.025), high = quantile(0.975))
}

plot_p_values <- function(ranking, test) {
  ranking <- take_rows(ranking, order(ranking$p_value, na.last = NA))
  band <- noise_band(nrow(ranking))
  ranking$expected <- seq_len(nrow(ranking)) / (nrow(ranking) + 1)
  ranking <- take_rows(ranking, visible_points(log10(ranking$expected), log10(ranking$p_value)))
  new_plot(ranking, ggplot2::aes(-log10(.data$expected), -log10(.data$p_value))) +
    ggplot2::geom_ribbon(
      ggplot2::aes(y = NULL, ymin = -log10(.data$high), ymax = -log10(.data$low)), band,
      fill = "grey50", alpha = 0.2
    ) +
    ggplot2::geom_abline(colour = "grey60") +
    ggplot2::geom_point(colour = plot_colour, size = 1) +
    mark_findings(ranking, ggplot2::geom_point, colour = found_colour, size = 1) +
    ggplot2::expand_limits(x = 0, y = 0) +
    ggplot2::labs(
      x = "Expected -log10(p)", y = "Observed -log10(p)",
      caption = paste(
        "Grey: 95% band for independent noise. Small p-values level off at",
        with_commas(test$permutations), "permutations"
      )
    )
}

plot_stability <- function(ranking, n, fit) {
  top <- top_kept(ranking, n)
  design <- fit$stability
  by_k <- design$by_k[best_first(fit)[top$rank], , drop = FALSE]
  plot_bars(top, "stability") +
    (if (!is.null(by_k)) mark_each_k(by_k, top$rank)) +
    ggplot2::expand_limits(x = 1) +
    ggplot2::labs(x = paste("Share of subsamples in the top", with_commas(design$n)))
}

mark_each_k <- function(shares, ranks) {
  points <- data.frame(
    stability = as.vector(shares), rank = ranks[row(shares)],
    k = factor(col(shares), labels = colnames(shares))
  )
  list(
    ggplot2::geom_point(ggplot2::aes(fill = .data$k), points, shape = 21, size = 2),
    ggplot2::scale_fill_grey(start = 1, end = 0)
  )
}
