#' Simulate a data set with known causal features
#'
#' Draws genotypes and an outcome from genetic models, or from one configuration of
#' [benchmark_design()], which also offers XOR, multi-class and multiplexer problems. The other
#' features are noise: genotypes in Hardy-Weinberg proportions, each with its own minor allele
#' frequency between 0.01 and 0.5. The draw follows [set.seed()].
#'
#' @param model A [penetrance_model()], a list of them, one row of [benchmark_design()], or the
#'   `config` name of such a row. A row supplies every argument that you leave out.
#' @param rows,features Whole numbers: the size of the data, up to 2e9 values. `features` includes
#'   the causal ones.
#' @param cases A number between 0 and 1: the share of rows that are cases. More than two classes
#'   are always equal in size. A multiplexer and a continuous outcome are not sampled by class.
#' @param combine A string: how several models act together. Under `"additive"` all act in every row
#'   and their log odds add up. Under `"heterogeneous"` each row follows one of them.
#' @param weights Positive numbers, one for each model; `NULL` is equal weights. Heterogeneous
#'   models share the rows in these proportions. Among additive models the heaviest has its full
#'   effect, and the others' effects shrink in proportion.
#' @param continuous A number from 0 to 1: the chance that a feature is made continuous, by
#'   replacing each genotype `g` with a uniform draw between `50 * g` and `50 * g + 50`.
#' @param missing A number from 0 to 1: the chance that a feature value is `NA`.
#' @param outcome A string. `"class"` is a factor, with level `"1"` for cases. `"continuous"` is the
#'   row's penetrance (for several models, their weighted mean) plus normal noise. `"threshold"` is
#'   uniform from 0 to 50 for controls and from 50 to 100 for cases.
#' @param sd A number, at least 0: the standard deviation of that normal noise.
#' @return A data frame of the features and then the outcome, `y`. Its attribute `"causal"` names
#'   the features to be found. Noise is named `N1`, `N2`, ..., and `M1P2` is the second locus of the
#'   first model. A multiplexer has address bits `A1`, ... (the causal ones) and register bits
#'   `R1`, ....
#' @examples
#' set.seed(1)
#' data <- simulate_relief_data(penetrance_model(order = 2), rows = 400, features = 10)
#' attr(data, "causal")
#' head(data)
#'
#' # An interaction in three quarters of the rows, and a main effect in the rest
#' models <- list(penetrance_model(order = 2), penetrance_model(order = 1))
#' mixed <- simulate_relief_data(models, combine = "heterogeneous", weights = c(3, 1))
#'
#' parity <- simulate_relief_data("xor_3", features = 50)
#' @export
simulate_relief_data <- function(model = penetrance_model(), rows = 1600, features = 20,
                                 cases = 0.5, combine = "additive", weights = NULL,
                                 continuous = 0, missing = 0, outcome = "class", sd = 0.5) {
  recipe <- mget(setdiff(names(formals()), "model"))
  if (is.character(model) || is.data.frame(model)) {
    given <- intersect(names(match.call()), names(recipe))
    row <- check_design(model)
    check_arg(nrow(row) == 1, "model", "one configuration, not {nrow(row)}")
    recipe <- c(recipe[given], design_recipe(row))
    recipe <- recipe[!duplicated(names(recipe))]
  } else {
    recipe$models <- check_models(model)
  }
  draw_data(check_recipe(recipe))
}

# A recipe is the arguments above, with `models` a list of models or `address_bits` a count.
draw_data <- function(recipe) {
  signal <- if (is.null(recipe$address_bits)) draw_signal(recipe) else draw_multiplexer(recipe)
  noise <- draw_noise(recipe$rows, recipe$features - length(signal$columns))
  columns <- c(noise, signal$columns)
  if (recipe$continuous > 0) {
    chosen <- stats::runif(length(columns)) < recipe$continuous
    columns[chosen] <- lapply(columns[chosen], spread_codes)
  }
  if (recipe$missing > 0) {
    columns <- lapply(columns, function(x) replace(x, stats::runif(length(x)) < recipe$missing, NA))
  }
  y <- switch(recipe$outcome,
    class = factor(signal$y),
    threshold = spread_codes(signal$y),
    continuous = stats::rnorm(recipe$rows, signal$y, recipe$sd)
  )
  structure(list2DF(c(columns, list(y = y))), causal = signal$causal)
}

draw_noise <- function(rows, count) {
  columns <- lapply(stats::runif(count, 0.01, 0.5), function(maf) {
    draw <- stats::runif(rows)
    (draw < maf^2) + (draw < 1 - (1 - maf)^2)
  })
  rlang::set_names(columns, sprintf("N%d", seq_len(count)))
}

spread_codes <- function(codes) {
  50 * (codes + stats::runif(length(codes)))
}
