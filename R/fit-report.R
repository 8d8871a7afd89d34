#' Report an analysis
#'
#' Writes one self-contained HTML page: the data and settings, the ranking, the plots, the results
#' of [relief_test()], [relief_stability()], [prune_redundant()] or [select_panel()] if they were
#' run, and a methods paragraph with references. The page holds the names of features and classes,
#' and no sample's values. It needs \pkg{htmltools} and \pkg{knitr}, and no Pandoc.
#'
#' Variants with positions are listed as the loci of [prune_redundant()]. If that was not run, they
#' are listed as peaks: variants with no better one within 2 Mb, or a fiftieth of the genome if
#' that is less.
#'
#' For a report to edit, choose *File > New File > R Markdown > From Template > Relief analysis* in
#' RStudio, or call `rmarkdown::draft("analysis.Rmd", "relief-analysis", "multisurf")`.
#'
#' @param fit A [relief_fit]; or the result of [find_interactions()], for a report of that alone.
#' @param file A string: the path of the page, ending in `.html`. With `NULL`, the report is
#'   returned, to be shown in the viewer or as the output of an R Markdown chunk.
#' @param n A whole number, or `Inf`: how many rows a table has. Plots name at most 30 features.
#' @param title A string: the heading of the page in `file`.
#' @param interactions The result of [find_interactions()], to be reported beside the fit.
#' @return `file`, invisibly; or, without one, HTML tags.
#' @family functions that lead to findings
#' @examplesIf rlang::is_installed(c("htmltools", "knitr")) && capabilities("png")
#' set.seed(1)
#' fit <- relief_test(mpg ~ ., mtcars)
#' relief_report(fit, tempfile(fileext = ".html"))
#' @export
relief_report <- function(fit, file = NULL, n = 30, title = "Relief analysis",
                          interactions = NULL) {
  call <- rlang::current_env()
  if (!missing(fit) && inherits(fit, "relief_interactions") && is.null(interactions)) {
    interactions <- fit
    fit <- NULL
  } else {
    check_fit(fit)
  }
  is_valid <- is.null(interactions) || inherits(interactions, "relief_interactions")
  check_arg(is_valid, "interactions", "the result of {.fn find_interactions}")
  check_limit(n, min = 1)
  check_arg(rlang::is_string(title), "title", "a string")
  if (!is.null(file)) check_report_file(file, call)
  rlang::check_installed(c("htmltools", "knitr"), "to write a report.")
  body <- report_body(fit, if (!is.null(interactions)) interactions_section(interactions, n), n)
  if (is.null(file)) {
    return(htmltools::browsable(body))
  }
  tags <- htmltools::tags
  page <- htmltools::tagList(
    tags$head(
      tags$title(printable(title)),
      tags$meta(name = "viewport", content = "width=device-width, initial-scale=1")
    ),
    tags$main(class = "relief-page", tags$h1(printable(title)), body)
  )
  page_bytes <- withr::local_connection(rawConnection(raw(), "wb"))
  htmltools::save_html(page, page_bytes)
  write_whole(rawConnectionValue(page_bytes), file, call)
  invisible(file)
}

# The ending keeps a slip of the hand from overwriting data.
check_report_file <- function(file, call) {
  is_page <- rlang::is_string(file) && grepl("[.]html?$", file, ignore.case = TRUE)
  check_arg(is_page, "file", "a path that ends in {.file .html}", call)
  if (!dir.exists(dirname(file))) {
    abort_input("The folder {.file {dirname(file)}} does not exist.", call)
  }
}

# `fit` or `pairs`, which is from interactions_section(), may be NULL.
report_body <- function(fit, pairs, n) {
  tags <- htmltools::tags
  methods <- if (!is.null(fit)) methods_paragraph(fit)
  tags$div(
    class = "relief-report",
    htmltools::includeCSS(system.file("report.css", package = "multisurf")),
    if (!is.null(fit)) report_fit(fit, n),
    if (!is.null(pairs)) report_interactions(pairs),
    tags$h2("Methods"),
    lapply(printable(c(methods$text, pairs$methods)), tags$p),
    if (!is.null(fit)) list(tags$h2("References"), tags$ul(lapply(methods$references, tags$li)))
  )
}

report_fit <- function(fit, n) {
  tags <- htmltools::tags
  listing <- if (has_variants(fit)) list_loci(fit, n) else list_features(fit, n)
  # Loci have their table, and bars would name one peak again and again.
  types <- setdiff(plot_types(fit), c("p_values", if (has_variants(fit)) "top"))
  list(
    tags$h2("Data and settings"),
    facts_table(summary(fit, n = 0)$facts),
    tags$h2(listing$heading),
    tags$p(listing$text),
    ranking_table(listing$table),
    if (!is.null(fit$test)) report_test(fit),
    tags$h2("Plots"),
    lapply(types, fit_figure, fit, min(n, 30))
  )
}

report_test <- function(fit) {
  rates <- c(0.01, usual_fdr, 0.1, 0.2)
  found <- vapply(rates, count_findings, 0, fit = fit)
  list(
    htmltools::tags$h2("Test"),
    html_table(list("False discovery rate" = format(rates), "Features found" = with_commas(found))),
    fit_figure("p_values", fit, 1)
  )
}

report_interactions <- function(section) {
  is_number <- function(text) all(grepl("^[-+<0-9.,e ]*$", text, useBytes = TRUE))
  list(
    htmltools::tags$h2("Interactions"),
    facts_table(section$facts),
    if (nrow(section$table) > 0) html_table(section$table, vapply(section$table, is_number, NA)),
    if (!is.null(section$plot)) report_figure(section$plot, "The strongest interactions.")
  )
}

figure_captions <- c(
  top = "The scores of the best features.",
  curve = "All scores in order. A bend marks the end of the signal.",
  manhattan = "Scores along the genome.",
  stability = "How often each feature was at the top in subsamples of the rows.",
  p_values = "The p-values against those expected of noise. Signal rises above the line."
)

fit_figure <- function(type, fit, n) {
  bars <- min(n, sum(is_eligible(fit)))
  height <- if (type %in% c("top", "stability")) 1.6 + 0.17 * bars else 3.8
  drawn <- plot(fit, type = type, n = if (type != "manhattan") n)
  report_figure(drawn, figure_captions[[type]], height)
}

report_figure <- function(plot, caption, height = 3.8) {
  path <- withr::local_tempfile(fileext = ".png")
  ggplot2::ggsave(path, plot, width = 7, height = height, dpi = 150, bg = "white")
  # A graphics device does not tell R that the disk is full.
  bytes <- if (file.exists(path)) readBin(path, "raw", file.size(path))
  if (!identical(utils::tail(bytes, 8)[1:4], charToRaw("IEND"))) {
    abort_input(c(
      "Can't write the report's figures to {.file {tempdir()}}.",
      x = "The disk, or your quota, is full."
    ), quote(relief_report()))
  }
  tags <- htmltools::tags
  tags$figure(tags$img(src = knitr::image_uri(path), alt = caption), tags$figcaption(caption))
}
