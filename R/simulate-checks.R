# Checks of a simulation recipe, made before anything is drawn.

check_models <- function(model, call = rlang::caller_env()) {
  models <- if (inherits(model, "penetrance_model")) list(model) else model
  are_models <- is.list(models) && all(vapply(models, inherits, NA, "penetrance_model"))
  check_arg(
    are_models && length(models) > 0, "model",
    "a {.fn penetrance_model}, a list of them, or a configuration of {.fn benchmark_design}", call
  )
  unname(models)
}

check_recipe <- function(recipe, call = rlang::caller_env()) {
  check_count(recipe$rows, min = 2, arg = "rows", call = call)
  # The columns that the problem itself takes up: its loci, or a multiplexer's bits.
  loci <- lengths(lapply(recipe$models, `[[`, "maf"))
  width <- sum(loci, recipe$address_bits, 2^recipe$address_bits)
  check_count(recipe$features, min = width, arg = "features", call = call)
  check_fraction(recipe$cases, "cases", call)
  check_choice(recipe$combine, c("additive", "heterogeneous"), "combine", call)
  check_choice(recipe$outcome, c("class", "continuous", "threshold"), "outcome", call)
  check_arg(is_within(recipe$continuous, 0, 1), "continuous", "a number from 0 to 1", call)
  check_arg(is_within(recipe$missing, 0, 1), "missing", "a number from 0 to 1", call)
  check_arg(is_within(recipe$sd, 0, .Machine$double.xmax), "sd", "a number of at least 0", call)
  is_valid <- recipe$outcome == "class" || is.null(recipe$models[[1]]$classes)
  check_arg(is_valid, "outcome", "{.val class} for a multi-class problem", call)
  if (as.double(recipe$rows) * recipe$features > 2e9) {
    abort_input("{.arg rows} times {.arg features} must be at most 2e9, which takes 8 GB.", call)
  }
  if (round(recipe$rows * (1 - recipe$cases)) %in% c(0, recipe$rows)) {
    abort_input("{.arg cases} leaves a class empty in {recipe$rows} rows.", call)
  }
  count <- max(1, length(recipe$models))
  weights <- recipe$weights <- recipe$weights %||% rep(1, count)
  valid <- is.numeric(weights) && length(weights) == count && all(is.finite(weights) & weights > 0)
  check_arg(valid, "weights", "{count} positive number{?s}, one for each model", call)
  recipe
}
