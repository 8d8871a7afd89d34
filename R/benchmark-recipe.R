# From rows of the design, which the user may have edited, to recipes for the simulator.

# `design` is rows of the design or their names.
check_design <- function(design, arg = rlang::caller_arg(design), call = rlang::caller_env()) {
  known <- benchmark_design()
  if (is.character(design)) {
    unknown <- setdiff(design, known$config)
    if (length(unknown) > 0) {
      abort_input(c(
        "{.arg {arg}} is not a known configuration: {some(unknown)}.",
        i = "The configurations are listed in {.code benchmark_design()$config}."
      ), call)
    }
    return(known[match(design, known$config), ])
  }
  absent <- setdiff(names(known), names(design))
  if (length(absent) > 0) {
    abort_input("{.arg {arg}} lacks columns of {.fn benchmark_design}: {some(absent)}.", call)
  }
  as.data.frame(design)
}

design_recipe <- function(row, call = rlang::caller_env()) {
  problems <- c("penetrance", "xor", "classes", "multiplexer")
  problem <- check_choice(row$problem, problems, "problem", call)
  check_order(row$order, call)
  count <- check_count(row$models, arg = "models", call = call)
  settings <- c("rows", "features", "cases", "combine", "continuous", "missing", "outcome", "sd")
  recipe <- as.list(row[settings])
  if (problem == "multiplexer") {
    return(c(recipe, address_bits = row$order))
  }
  maf <- check_maf(row$maf, row$order, call)
  if (problem == "classes" && !row$classes %in% c(3, 3^row$order)) {
    abort_input("{.field classes} must be 3, or 3 to the power of {.field order}.", call)
  }
  sums <- rowSums(cell_genotypes(row$order))
  model <- switch(problem,
    penetrance = penetrance_model(row$order, row$heritability, maf, row$architecture),
    xor = new_penetrance_model(sums %% 2, maf),
    # The genotypes fix the class: by their sum for 3 classes, or with one class for each cell.
    classes = list(maf = maf, classes = if (row$classes == 3) sums %% 3 + 1 else seq_along(sums))
  )
  c(recipe, list(models = rep(list(model), count), weights = c(row$weight, rep(1, count - 1))))
}
