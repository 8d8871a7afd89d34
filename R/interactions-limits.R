# Searches that are refused before the long work starts.

level_limit <- 254
cell_limit <- 1024

check_feature_count <- function(count, order, call) {
  if (count < order) {
    abort_input(
      "{.code order = {order}} needs at least {order} usable features, not {count}.",
      call
    )
  }
}

check_search_size <- function(count, order, n, input, options, call) {
  check_feature_count(count, order, call)
  sets <- choose(count, order)
  check_duration(
    search_seconds(sets, order, input) / count_cores(options),
    "A search of {with_commas(count)} features for {set_noun(order)}",
    "Narrow it with {.arg among}, for example to the best features of {.fn turf}.",
    call,
    limit = "day"
  )
  bytes <- 1000 * min(n, sets)
  if (bytes > max(options$max_memory, 1e7)) {
    abort_input(c(
      "Returning {with_commas(min(n, sets))} sets needs about {ceiling(bytes / 1e6)} MB.",
      i = "Lower {.arg n}, or raise {.arg max_memory}."
    ), call)
  }
}

# On one thread. The kernels take a block of sets at a time, with a cost for each row and each cell.
search_seconds <- function(sets, order, input) {
  responses <- if (input$kind == "class") length(class_sizes(input$y[input$rows])) - 1 else 1
  is_plain <- input$kind == "class" && is.null(input$covariates)
  per_cell <- responses * if (is_plain) 130e-9 else 220e-9
  blocks <- sets / cpp_block_width(available_kernels()[1])
  blocks * (0.8e-9 * length(input$rows) + 3^order * per_cell)
}

check_levels <- function(opened, columns, order) {
  levels <- opened$levels[columns]
  largest <- utils::head(base::order(levels, decreasing = TRUE), order)
  if (max(levels) > level_limit || prod(levels[largest]) > cell_limit) {
    largest <- largest[levels[largest] > 3]
    named <- some(opened$engine$problem$input$table$names[columns[largest]])
    abort_input(c(
      sprintf("There are too many levels in %s: {toString(levels[largest])}.", as_literal(named)),
      x = "A feature may have {level_limit}, and a set {with_commas(cell_limit)} cells.",
      i = "Merge levels, or leave the feature out with {.arg among} or the formula."
    ), opened$engine$call)
  }
}

set_noun <- function(order) {
  if (order == 2) "pairs" else "triples"
}
