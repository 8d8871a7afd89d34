# Scores or p-values along the genome, or along a region of it.

member_colour <- "#56B4E9"

plot_manhattan <- function(ranking, n, region, show, call) {
  check_choice(show, c("score", "p_value"), "show", call)
  if (show == "p_value" && is.null(ranking$p_value)) abort_input(plot_needs[["p_values"]], call)
  ranking$height <- if (show == "score") ranking$score else -log10(ranking$p_value)
  typical <- typical_top(ranking$score)
  placed <- take_rows(ranking, is_placed(ranking))
  unplaced <- if (is.null(region)) nrow(ranking) - nrow(placed) else 0
  if (!is.null(region)) placed <- take_rows(placed, in_region(placed, region, call))
  placed <- take_rows(placed, !is.na(placed$height))
  if (nrow(placed) == 0) abort_input("There is no variant with a {show} to plot there.", call)
  # The first of several points is the one that is drawn or named.
  if (any(is_found(placed)) || show == "p_value") {
    placed <- take_rows(placed, order(!is_found(placed), -placed$height))
  }
  layout <- chromosome_layout(placed$chromosome, placed$position)
  chromosome <- match(placed$chromosome, layout$name)
  placed$along <- placed$position + layout$offset[chromosome]
  peaks <- named_peaks(placed, n, typical)
  drawn <- visible_points(placed$along, placed$height)
  points <- take_rows(placed, drawn)
  points$shade <- c("grey45", "grey70")[2 - chromosome[drawn] %% 2]
  members <- take_rows(placed, which(placed[["redundant_with"]] %in% peaks$feature))
  new_plot(points, ggplot2::aes(.data$along, .data$height)) +
    ggplot2::geom_point(ggplot2::aes(colour = .data$shade), size = 1, shape = 16) +
    (if (nrow(members) > 0) ggplot2::geom_point(data = members, colour = member_colour, size = 1)) +
    ggplot2::geom_point(data = peaks, colour = plot_colour, size = 1.8) +
    label_peaks(peaks, range(placed$along), range(placed$height)) +
    mark_findings(points, ggplot2::geom_point, colour = found_colour, size = 1.4) +
    (if (show == "p_value") mark_threshold(ranking)) +
    ggplot2::scale_colour_identity() +
    genome_axis(layout) +
    ggplot2::scale_y_continuous(expand = ggplot2::expansion(c(0.03, 0.1))) +
    ggplot2::labs(
      y = if (show == "score") "Score" else "-log10(p)",
      caption = if (unplaced > 0) paste(with_commas(unplaced), "without a position left out")
    ) +
    ggplot2::theme(panel.grid.minor = ggplot2::element_blank())
}

# The score that noise seldom passes, if most features are noise.
typical_top <- function(scores) {
  quartiles <- stats::quantile(scores, c(0.75, 0.5), names = FALSE)
  spread <- (quartiles[1] - quartiles[2]) / stats::qnorm(0.75)
  quartiles[2] + spread * (sqrt(2 * log(length(scores))) + 1)
}

named_peaks <- function(placed, n, typical) {
  radius <- peak_radius(placed, 5e6)
  # A region may hold no lead.
  if (any(is_kept(placed))) placed <- take_rows(placed, is_kept(placed))
  peaks <- take_rows(placed, find_peaks(placed, radius, n %||% 10))
  clear <- if (is.null(peaks[["q_value"]])) peaks$score > typical else is_found(peaks)
  if (is.null(n)) take_rows(peaks, clear | seq_along(clear) <= 3) else peaks
}

# Each name goes above its peak and towards the middle, or else to a side that is still free.
label_peaks <- function(peaks, x_ends, y_ends) {
  x <- (peaks$along - x_ends[1]) / max(diff(x_ends), 1)
  y <- (peaks$height - y_ends[1]) / max(diff(y_ends), 1e-300)
  peaks$label <- shorten(printable(peaks$feature), 30)
  width <- 0.012 * nchar(peaks$label)
  peaks$side <- as.double(x > 0.5)
  for (at in seq_along(x)[-1]) {
    before <- seq_len(at - 1)
    left <- x[before] - peaks$side[before] * width[before]
    start <- x[at] - peaks$side[at] * width[at]
    clash <- abs(y[before] - y[at]) < 0.06 & left < start + width[at] & start < left + width[before]
    if (any(clash) && min(x[at], 1 - x[at]) > width[at] - 0.04) peaks$side[at] <- 1 - peaks$side[at]
  }
  ggplot2::geom_text(
    ggplot2::aes(label = .data$label, hjust = .data$side), peaks,
    size = 3, vjust = -0.8, check_overlap = TRUE
  )
}

# Benjamini and Hochberg's cut, or the one that a first finding would have to pass.
mark_threshold <- function(ranking) {
  threshold <- usual_fdr * max(sum(is_found(ranking)), 1) / sum(!is.na(ranking$p_value))
  ggplot2::geom_hline(yintercept = -log10(threshold), linetype = "dashed", colour = found_colour)
}

genome_axis <- function(layout) {
  if (length(layout$name) == 1) {
    megabases <- function(bases) format(bases / 1e6, scientific = FALSE, trim = TRUE)
    title <- sprintf("Chromosome %s (Mb)", printable(layout$name))
    return(ggplot2::scale_x_continuous(title, labels = megabases))
  }
  list(
    ggplot2::scale_x_continuous(
      "Chromosome", breaks = layout$middle, labels = printable(layout$name),
      guide = ggplot2::guide_axis(check.overlap = TRUE)
    ),
    ggplot2::theme(panel.grid.major.x = ggplot2::element_blank())
  )
}

bare_chromosome <- function(names) {
  sub("^CHR", "", toupper(printable(names)))
}

# The chromosomes end to end: numbered ones first, then X, Y, XY, MT and any others. The first
# keeps its own positions.
chromosome_layout <- function(chromosomes, positions) {
  names <- unique(chromosomes)
  bare <- bare_chromosome(names)
  special <- match(bare, c("X", "Y", "XY", "M", "MT"))
  names <- names[order(parse_numbers(bare), special, nchar(bare), bare, method = "radix")]
  ends <- vapply(split(as.double(positions), match(chromosomes, names)), range, c(0, 0))
  widths <- ends[2, ] - ends[1, ] + 1
  gap <- 0.1 * mean(widths)
  starts <- ends[1, 1] + cumsum(widths + gap) - widths - gap
  list(name = names, offset = unname(starts - ends[1, ]), middle = unname(starts + widths / 2))
}

in_region <- function(placed, region, call) {
  if (is_number(region)) region <- format(region)
  if (!rlang::is_string(region)) abort_input("{.arg region} must be a string.", call)
  names <- unique(placed$chromosome)
  called <- function(name) names[bare_chromosome(names) %in% bare_chromosome(name)]
  if (length(called(region)) > 0) {
    return(placed$chromosome %in% called(region))
  }
  variant <- match(region, placed$feature)
  if (!is.na(variant)) {
    is_near <- abs(placed$position - placed$position[variant]) <= usual_window
    return(placed$chromosome %in% placed$chromosome[variant] & is_near)
  }
  parts <- regmatches(region, regexec("^(.+):([^:-]+)-([^:-]+)$", region))[[1]]
  ends <- parse_numbers(gsub("[, ]", "", parts[3:4]))
  if (anyNA(ends) || length(called(parts[2])) == 0) {
    abort_input(c(
      "{.arg region} must be a chromosome, a stretch such as {.val 7:45e6-55e6}, or a variant.",
      x = "It is {some(region)}.", i = "The chromosomes are {some(sort(names))}."
    ), call)
  }
  placed$chromosome %in% called(parts[2]) & placed$position >= ends[1] & placed$position <= ends[2]
}
