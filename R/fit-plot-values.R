# The best features' values against the outcome, a panel for each.

most_panels <- 36

plot_values <- function(fit, n, data, y, call) {
  places <- chosen_places(fit, n, call = call)
  if (length(places) > most_panels) {
    abort_input("A plot has room for {most_panels} features' values. Lower {.arg n}.", call)
  }
  outcome <- plotted_outcome(fit, data, y, call)
  table <- ranked_features(fit, places, data, globalenv(), call)
  samples <- plotted_samples(table, outcome)
  plot <- if (inherits(outcome, "Surv")) {
    plot_survival(samples, outcome)
  } else if (is.factor(outcome)) {
    plot_by_class(samples, outcome[samples$row])
  } else {
    plot_by_quantity(samples, outcome[samples$row]) + ggplot2::labs(y = printable(fit$outcome$name))
  }
  titles <- function(panels) panel_titles(table)[as.integer(panels)]
  plot +
    ggplot2::facet_wrap("panel", scales = "free_x", labeller = ggplot2::as_labeller(titles)) +
    ggplot2::theme(
      panel.grid.minor = ggplot2::element_blank(), panel.spacing = ggplot2::unit(1, "lines")
    )
}

# A factor, numbers or a Surv, as the fit took it.
plotted_outcome <- function(fit, data, y, call) {
  known <- fit$outcome
  if (is.null(y) && length(known$inputs) == 0) {
    abort_input("The fit's outcome was not a column of the data. Give it as {.arg y}.", call)
  }
  y <- y %||% rlang::new_formula(label_to_term(known$name, known$inputs), quote(.), globalenv())
  y <- read_input(data, y, list(assay = fit$settings$assay), call)$y
  if (inherits(y, "Surv")) {
    return(suppressMessages(check_survival(y, seq_len(nrow(y)), known$name, "auto", call))$y)
  }
  y <- outcome_values(y, known$name, if (is.null(known$classes)) "continuous" else "class", call)
  if (is.null(known$classes)) y else factor(y)
}

# A row for each value that has an outcome. Its `group` is its level, or its tertile.
plotted_samples <- function(table, outcome) {
  values <- cpp_read(table$storage)
  values[is.na(outcome), ] <- NA
  samples <- do.call(rbind, lapply(seq_len(ncol(values)), function(panel) {
    row <- which(is.finite(values[, panel]))
    levels <- level_names(table, panel)
    value <- as.double(if (is.null(levels)) values[, panel] else table$storage$values[[panel]])[row]
    discrete <- table$discrete[panel] || length(unique(value)) <= 5
    group <- if (discrete) {
      printable(levels[value] %||% signif(value, 4))
    } else {
      c("low", "mid", "high")[ceiling(3 * rank(value) / length(value))]
    }
    columns <- list(panel = panel, row = row, value = value, discrete = discrete, group = group)
    list2DF(lapply(columns, rep_len, length(row)))
  }))
  if (nrow(samples) == 0) {
    abort_input("No row of {.arg data} has both a value and an outcome.", table$call)
  }
  samples
}

level_names <- function(table, column) {
  if (table$storage$kind == "list") attr(table$storage$values[[column]], "levels")
}

panel_titles <- function(table) {
  vapply(seq_along(table$names), function(column) {
    levels <- printable(level_names(table, column))
    key <- if (length(levels) > 0) toString(paste(seq_along(levels), "=", levels))
    paste(shorten(c(printable(table$names[column]), key), 36), collapse = "\n")
  }, "")
}

# Whole numbers only, if every feature has levels.
value_axis <- function(samples) {
  if (all(samples$discrete) && rlang::is_integerish(samples$value)) {
    ggplot2::scale_x_continuous("Value", breaks = function(ends) unique(round(pretty(ends))))
  } else {
    ggplot2::scale_x_continuous("Value", n.breaks = 4)
  }
}

# For each row, the least distance between two values of its panel.
level_step <- function(samples) {
  stats::ave(samples$value, samples$panel, FUN = function(values) {
    steps <- diff(sort(unique(values)))
    if (length(steps) > 0) min(steps) else 1
  })
}

# The more there are, the fainter.
mark_samples <- function(samples, ...) {
  alpha <- clamp(5 / sqrt(max(samples$row)), 0.05, 0.7)
  ggplot2::geom_point(..., colour = plot_colour, alpha = alpha, size = 1.3, shape = 16)
}

plot_by_class <- function(samples, classes) {
  samples$class <- factor(classes, rev(levels(classes)))
  numbers <- take_rows(samples, !samples$discrete)
  coded <- take_rows(samples, samples$discrete)
  is_few <- max(samples$row) <= 1000
  boxes <- if (nrow(numbers) > 0) {
    outlier <- if (is_few) NA else 20
    ggplot2::geom_boxplot(data = numbers, orientation = "y", fill = NA, outlier.shape = outlier)
  }
  points <- if (nrow(numbers) > 0 && is_few) {
    jitter <- ggplot2::position_jitter(width = 0, height = 0.2, seed = 1)
    mark_samples(samples, data = numbers, position = jitter)
  }
  new_plot(samples, ggplot2::aes(.data$value, .data$class)) +
    points + boxes + (if (nrow(coded) > 0) mark_shares(coded)) + value_axis(samples) +
    ggplot2::scale_y_discrete(NULL, labels = printable)
}

mark_shares <- function(coded) {
  cells <- stats::aggregate(list(rows = coded$row), coded[c("panel", "class", "value")], length)
  cells$share <- cells$rows / stats::ave(cells$rows, cells$panel, cells$class, FUN = sum)
  cells$margin <- 0.3 * level_step(cells)
  list(
    ggplot2::geom_point(ggplot2::aes(size = .data$share), cells, colour = plot_colour),
    ggplot2::geom_blank(ggplot2::aes(x = .data$value - .data$margin), cells),
    ggplot2::geom_blank(ggplot2::aes(x = .data$value + .data$margin), cells),
    ggplot2::scale_size_area("Share of\nthe class", limits = c(0, 1), max_size = 5)
  )
}

plot_by_quantity <- function(samples, quantity) {
  samples$outcome <- quantity
  means <- stats::aggregate(samples[c("value", "outcome")], samples[c("panel", "group")], mean)
  # Levels are spread by the row's number, which draws no random one.
  width <- samples$discrete * 0.4 * level_step(samples)
  samples$spread <- samples$value + width * ((samples$row * 0.618034) %% 1 - 0.5)
  new_plot(samples, ggplot2::aes(.data$value, .data$outcome)) +
    mark_samples(samples, ggplot2::aes(.data$spread)) +
    ggplot2::geom_line(data = means) +
    ggplot2::geom_point(data = means, size = 2) +
    value_axis(samples) +
    ggplot2::labs(caption = "Black: the mean of each level or tertile")
}

plot_survival <- function(samples, outcome) {
  groups <- split(samples, samples[c("panel", "group")], drop = TRUE)
  curves <- do.call(rbind, lapply(groups, function(group) {
    curve <- survival::survfit(outcome[group$row] ~ 1)
    data.frame(
      panel = group$panel[1], group = group$group[1], value = mean(group$value),
      time = c(min(0, curve$time), curve$time), surviving = c(1, curve$surv)
    )
  }))
  # From 0 for a feature's lowest group to 1 for its highest.
  curves$place <- stats::ave(curves$value, curves$panel, FUN = function(value) {
    (match(value, sort(unique(value))) - 1) / max(length(unique(value)) - 1, 1)
  })
  ends <- take_rows(curves, !duplicated(curves[c("panel", "group")], fromLast = TRUE))
  mapping <- ggplot2::aes(.data$time, .data$surviving, group = .data$group, colour = .data$place)
  new_plot(curves, mapping) +
    ggplot2::geom_step() +
    ggplot2::geom_text(ggplot2::aes(label = .data$group), ends, hjust = -0.15, size = 3) +
    ggplot2::scale_colour_gradientn(
      colours = c(plot_colour, "grey45", found_colour), limits = c(0, 1), guide = "none"
    ) +
    ggplot2::coord_cartesian(clip = "off") +
    ggplot2::scale_x_continuous("Time", expand = ggplot2::expansion(c(0.02, 0.25)), n.breaks = 4) +
    ggplot2::scale_y_continuous("Share without the event", limits = c(0, 1))
}
