#' Name the pairs or triples of features that interact
#'
#' Relief says that a feature matters, but not with which other. This tests every pair, or every
#' triple, for an interaction, given the covariates and the strongest main effects. It also finds
#' weaker interactions among many features than Relief can. It draws no random number.
#'
#' @section The test:
#' A discrete feature has its levels, and a continuous one is cut at its tertiles. On the rows where
#' a set has no gap, two regressions are compared: with every term of the set's factors, and without
#' those of the highest order. The degrees of freedom are the difference in rank, so empty cells
#' count for nothing, and without any the p-value is 1.
#'
#' | Outcome | Regression | `statistic` |
#' |---|---|---|
#' | Classes | Logistic, or multinomial | Likelihood ratio |
#' | `Surv` | Cox, with Efron's ties | Likelihood ratio |
#' | A quantity | Least squares, on the normal scores of its residuals | F |
#'
#' An interaction is thus one on the scale of the log odds, the log hazard, or the quantity as it is
#' given.
#'
#' With fewer than 8 rows for each term of the larger regression, the likelihood ratio would find
#' interactions in noise. It is then multiplied by `1 - terms / rows`, and capped at the score
#' statistic.
#'
#' Both regressions also hold:
#' * the covariates;
#' * `splines::ns(x, 3)` of each continuous feature of the set, since tertiles alone turn a curve
#'   into an interaction;
#' * up to 20 main effects. These are added one at a time from all the features, the strongest
#'   first, while one has a p-value below 0.05 over the number of features. Their gaps take the mode
#'   or the mean. Without them, an additive cause that was not measured shows up as interactions
#'   among its neighbours.
#'
#' A set that repeats a better one, feature by feature, with a squared correlation of 0.5 or more is
#' folded into it. So one interaction between two blocks of linked variants is one row. Categories
#' are correlated by the numbers of their levels. Two features must share at least half of the rows
#' that have the worse set's one.
#'
#' @section The search:
#' A quick approximation screens all sets, and those that come near to being a finding, or near the
#' best `n`, get the test. A small search tests every set. `vignette("interactions", "multisurf")`
#' measures how much the screen loses and how long it takes.
#'
#' A search is refused if it would take more than about a day, or if a set would have more than
#' 1,024 cells, or a feature more than 254 levels.
#'
#' @inheritParams relief_score
#' @param order 2 for pairs, or 3 for triples.
#' @param covariates What to adjust for, as in [relief_score()]: a one-sided formula, names of
#'   columns, or a data frame, matrix or vector.
#' @param among The features to search: by default all. A [relief_fit] stands for its best `top`
#'   features; it has seen the outcome, so `p_adjusted` still counts all the sets of the data. With
#'   a character vector of names it counts only theirs, so choose those without the outcome.
#' @param top A whole number: how many features to take from a fit.
#' @param n A whole number, or `Inf`: how many sets to return.
#' @param engine A string. `"threads"` works in this process. `"future"` gives each worker of the
#'   current [future::plan()] a part of the sets to screen.
#' @return A data frame of class `relief_interactions`, best first.
#' * `feature1`, `feature2` and perhaps `feature3`, in the order of the data; `column1` and so on
#'   are their positions in it. If they are known, there are also `chromosome1`, `position1` and so
#'   on.
#' * `statistic`, `df` and `p_value` are the test's, and `p_adjusted` is Bonferroni's. A *finding*
#'   has `p_adjusted` below 0.05.
#' * `similar` is how many of the tested sets were folded into this one.
#'
#' `attr(, "search")$main_effects` lists the main effects that were used. See
#' [plot.relief_interactions()] and [relief_report()].
#' @references
#' de los Campos, Sorensen and Toro (2019). Imperfect linkage disequilibrium generates phantom
#' epistasis (& perils of big data). \doi{10.1534/g3.119.400101}
#' @family functions that lead to findings
#' @examples
#' set.seed(1)
#' study <- as.data.frame(matrix(rbinom(600 * 100, 2, 0.4), 600))
#' study$age <- runif(600, 30, 80)
#' risk <- with(study, 1.5 * ((V1 + V2) %% 2) + 0.7 * V3 + (age - 80) / 20)
#' study$case <- runif(600) < plogis(risk)
#'
#' found <- find_interactions(case ~ ., study, covariates = ~age, threads = 2)
#' found
#' plot(found)
#'
#' # Triples among Relief's best features
#' fit <- multisurf(case ~ . - age, study, threads = 2)
#' find_interactions(case ~ . - age, study, order = 3, among = fit, top = 20, n = 3, threads = 2)
#' @export
find_interactions <- function(x, y = NULL, order = 2, covariates = NULL, among = NULL, top = 1000,
                              n = 100, ..., formula = NULL, data = NULL, assay = NULL,
                              outcome = "auto", discrete = "auto", threads = NULL,
                              max_memory = 1e9, progress = TRUE, engine = "threads") {
  call <- rlang::current_env()
  check_search_arguments(rlang::names2(list(...)), order, call)
  top <- check_limit(top, min = order, arg = "top")
  n <- check_limit(n, min = 1, arg = "n")
  options <- mget(intersect(names(option_defaults), names(formals(find_interactions))))
  options <- complete_options(options, "multisurf", call)
  input <- check_input(x, y, options, call)
  # A fit knows how many features there were to choose from.
  if (!inherits(among, "relief_fit")) {
    instead <- "{.code among = fit} to search only the best."
    refuse_selected(list(if (!missing(x)) x, y, data), input, instead, call)
  }
  if (!is.null(input$covariates)) check_design_size(input, options$max_memory, call)
  chosen <- searched_features(among, top, input, covariates, call)
  check_search_size(length(chosen), order, n, input, options, call)

  opened <- local_factors(input, options, call)
  scope <- search_scope(opened, chosen, among, order, n)
  spans <- split_span(c(0, 1), c(1, 17, 2))
  model <- base_model(opened, spans[[1]])
  candidates <- screen_sets(opened, model, scope, spans[[2]])
  best <- best_sets(opened, model, scope, candidates, spans[[3]])
  new_interactions(opened, model, scope, best, outcome_given(if (!missing(x)) x, y, formula))
}

# The level below which an adjusted p-value is a finding, and a feature a main effect.
finding_level <- 0.05

check_search_arguments <- function(others, order, call) {
  relief_only <- intersect(others, c("method", names(option_defaults)))
  if (length(relief_only) > 0) {
    abort_input("{.arg {relief_only[1]}} is for Relief scores, and this test cannot use it.", call)
  }
  check_option_names(others, setdiff(names(formals(find_interactions)), "..."), call)
  check_arg(is_number(order) && order %in% 2:3, "order", "2, for pairs, or 3, for triples", call)
}

# Their positions among the input's features.
searched_features <- function(among, top, input, covariates, call) {
  table <- input$table
  if (is.null(among)) {
    return(seq_along(table$names))
  }
  if (inherits(among, "relief_fit")) {
    if (identical(names(check_fit(among, call)$scores), table$names)) {
      return(sort(chosen_places(among, n = top, call = call)))
    }
    if (!identical(among$unnamed_columns, input$origin$unnamed_columns)) {
      abort_input("{.arg among} is a fit of other columns, and they have no names to go by.", call)
    }
    adjusted <- c(names(input$covariates), if (is.language(covariates)) all.vars(covariates))
    ranked <- names(among$scores)[chosen_places(among, n = Inf, call = call)]
    among <- utils::head(ranked[!ranked %in% adjusted], top)
  }
  expected <- "a {.cls relief_fit}, or names of features"
  check_arg(is.character(among) && !anyNA(among), "among", expected, call)
  sort(find_features(table, unique(among), "among", "has", call))
}

# What is searched.
#   columns    the usable features among those chosen
#   sets       how many sets they make
#   offered    how many the p-values are adjusted for
#   tests_all  whether there are so few that all can get the final test
search_scope <- function(opened, chosen, among, order, n) {
  usable <- opened$engine$usable
  columns <- chosen[chosen %in% usable]
  check_feature_count(length(columns), order, opened$engine$call)
  check_levels(opened, columns, order)
  offered <- length(columns)
  if (inherits(among, "relief_fit")) {
    offered <- max(length(usable), sum(!is_inert(among$features$type)))
  }
  sets <- choose(length(columns), order)
  list(
    columns = columns, order = order, n = min(n, sets), sets = sets,
    offered = choose(offered, order),
    tests_all = sets * (length(opened$engine$problem$rows) + 100) * 3^order <= 1e7
  )
}

# How plot() can find the outcome in other data: a formula without its environment, or a name. NULL
# is the data's default, and NA stands for values that came by themselves.
outcome_given <- function(x, y, formula) {
  given <- formula %||% if (inherits(x, "formula")) x else y
  if (inherits(given, "formula")) {
    return(as.call(as.list(given)))
  }
  if (is.null(given) || rlang::is_string(given)) given else NA
}

new_interactions <- function(opened, model, scope, best, given) {
  engine <- opened$engine
  input <- engine$problem$input
  table <- input$table
  of_each <- function(prefix, values) {
    places <- seq_len(scope$order)
    stats::setNames(lapply(places, function(at) values[best$sets[, at]]), paste0(prefix, places))
  }
  located <- intersect(c("chromosome", "position"), names(table$annotation))
  found <- list2DF(c(
    of_each("feature", table$names), best[c("statistic", "df")],
    list(
      p_value = exp(best$log_p), p_adjusted = pmin(exp(best$log_p) * scope$offered, 1),
      similar = best$similar
    ),
    unlist(Map(of_each, located, table$annotation[located], USE.NAMES = FALSE), recursive = FALSE),
    of_each("column", input$origin$positions)
  ))
  classes <- if (input$kind == "class") class_sizes(input$y[input$rows])
  search <- c(scope[c("order", "sets", "offered")], list(
    features = length(scope$columns), tested = best$tested, findings = best$findings,
    rows = length(input$rows), size = table$storage$size,
    outcome = fit_outcome(input, classes)[c("name", "kind", "classes", "events")],
    covariates = names(input$covariates), main_effects = table$names[model$main_effects],
    cells = outcome_cells(opened, best$sets), keys = set_keys(found, scope$order),
    fields = names(found),
    reading = list(y = given, options = engine$options[c("assay", "outcome", "discrete")]),
    version = own_version
  ))
  structure(found, search = search, class = c("relief_interactions", "data.frame"))
}

# Tell the rows apart, also once they have been sorted or subset.
set_keys <- function(found, order) {
  columns <- paste0(rep(c("column", "feature"), each = order), seq_len(order))
  do.call(paste, unname(as.list(found)[columns]))
}
