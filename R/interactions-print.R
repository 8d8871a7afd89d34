#' @export
print.relief_interactions <- function(x, n = 10, ...) {
  if (!is_whole_result(x)) {
    return(NextMethod())
  }
  n <- check_limit(n)
  print_facts(describe_search(x))
  if (min(n, nrow(x)) > 0) {
    cat("\n")
    print(format_sets(x, n), row.names = FALSE)
  }
  if (nrow(x) > n) cat("... and", with_commas(nrow(x) - n), "more: see as.data.frame()\n")
  invisible(x)
}

#' @export
as.data.frame.relief_interactions <- function(x, ...) {
  structure(x, search = NULL, class = "data.frame")
}

#' @export
tidy.relief_interactions <- as.data.frame.relief_interactions

# Some of a result's rows still are one. Some of its columns, or two results together, are not.
is_whole_result <- function(found) {
  search <- attr(found, "search")
  !is.null(search) && all(search$fields %in% names(found)) &&
    all(set_keys(found, search$order) %in% search$keys)
}

check_result <- function(found, call) {
  if (!is_whole_result(found)) {
    abort_input("This needs rows of one result of {.fn find_interactions}, with all columns.", call)
  }
  attr(found, "search")
}

is_finding <- function(found) {
  found$p_adjusted < finding_level
}

describe_search <- function(found) {
  search <- attr(found, "search")
  listed <- function(names) if (length(names) == 0) "none" else toString(encodeString(names))
  counts <- search$findings
  others <- counts[c("folded", "left_out")]
  more <- paste(";", with_commas(others), c("more folded into them", "more beyond `n`"))
  c(
    Search = sprintf(
      "%s %s of %s features, on %s rows", with_commas(search$sets), set_noun(search$order),
      with_commas(search$features), with_commas(search$rows)
    ),
    Outcome = describe_outcome(search),
    Covariates = listed(search$covariates),
    "Main effects" = listed(search$main_effects),
    Findings = paste0(
      if (counts[["leading"]] == 0) "none" else with_commas(counts[["leading"]]),
      " with p_adjusted below ", finding_level, ", adjusted for ", with_commas(search$offered), " ",
      set_noun(search$order),
      paste(more[others > 0], collapse = "")
    )
  )
}

format_p <- function(p) {
  ifelse(p < 1e-300, "<1e-300", formatC(p, digits = 2, format = "g", width = 1))
}

format_sets <- function(found, n) {
  places <- seq_len(attr(found, "search")$order)
  top <- utils::head(as.data.frame(found), n)
  shown <- top[c(paste0("feature", places), "statistic", "df", "p_value", "p_adjusted", "similar")]
  shown$statistic <- formatC(top$statistic, format = "f", digits = 1)
  shown[c("p_value", "p_adjusted")] <- lapply(top[c("p_value", "p_adjusted")], format_p)
  shown$finding <- c("no", "yes")[1 + is_finding(top)]
  list2DF(lapply(shown, as.character))
}

# What a report shows of a result, as plain text and a plot.
interactions_section <- function(found, n = 20, call = rlang::caller_env()) {
  search <- check_result(found, call)
  table <- format_sets(found, n)
  for (place in seq_len(search$order)[!is.null(found[["position1"]])]) {
    where <- utils::head(found, n)[paste0(c("chromosome", "position"), place)]
    table[[paste0("place", place)]] <- paste(where[[1]], with_commas(where[[2]]), sep = ":")
  }
  list(
    facts = describe_search(found), table = table, plot = if (nrow(found) > 0) plot(found),
    methods = describe_search_methods(search)
  )
}

describe_search_methods <- function(search) {
  test <- switch(search$outcome$kind,
    class = sprintf(
      "a likelihood-ratio test in a %s regression",
      if (length(search$outcome$classes) > 2) "multinomial" else "logistic"
    ),
    survival = "a likelihood-ratio test in a Cox regression",
    continuous = "an F test in a least-squares regression of the normal scores of the residuals"
  )
  count <- length(search$main_effects)
  held <- c(
    search$covariates,
    if (count > 0) paste(counted(count, "main effect"), "chosen by forward selection")
  )
  noun <- set_noun(search$order)
  paste0(
    "All ", with_commas(search$sets), " ", noun, " of ", with_commas(search$features),
    " features were searched for interactions with multisurf ", search$version, ", on ",
    with_commas(search$rows), " samples. ",
    "The highest-order terms of ",
    if (search$tested < search$sets) {
      paste("the best", with_commas(search$tested), "by a score test")
    } else {
      "each"
    },
    " were given ", test,
    if (length(held) > 0) paste0(", adjusted for ", in_series(held)), ". ",
    if (any(search$cells$is_continuous)) {
      "Continuous features were cut at their tertiles, and also entered as natural splines. "
    },
    "P-values were adjusted by Bonferroni's method for ", with_commas(search$offered), " ", noun,
    ", and ", noun, " that repeated a better one through correlated features (r squared of 0.5 or ",
    "more) were folded into it."
  )
}
