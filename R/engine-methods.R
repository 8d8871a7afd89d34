# Every method is a row of this table. The engine knows each `family` by its name.
method_row <- function(label, family, band = 0, gradient = FALSE) {
  list(label = label, family = family, band = band, gradient = gradient, star = FALSE)
}

radius_methods <- list(
  surf = method_row("SURF", "global"),
  multisurf = method_row("MultiSURF", "local", band = 1 / 2),
  swrf = method_row("SWRF", "global", gradient = TRUE),
  multiswrf = method_row("MultiSWRF", "local", gradient = TRUE),
  multiswrfdb = method_row("MultiSWRFDB", "local", band = 1 / 2, gradient = TRUE)
)

star_methods <- lapply(radius_methods, function(row) {
  utils::modifyList(row, list(label = paste0(row$label, "*"), star = TRUE))
})
names(star_methods) <- paste0(names(radius_methods), "_star")

count_methods <- list(
  relieff = method_row("ReliefF", "nearest"),
  mu_relief = method_row("mu-Relief", "extreme"),
  rrelieff = method_row("RReliefF", "regression")
)

relief_methods <- c(radius_methods, star_methods, count_methods)

# The options that only some methods can use.
method_options <- list(
  k = names(count_methods),
  decay = names(count_methods),
  miss_weights = c("relieff", "mu_relief")
)

method_labels <- function(methods) {
  vapply(relief_methods[methods], `[[`, "", "label", USE.NAMES = FALSE)
}

check_methods <- function(method, several, call) {
  if (!several || !is.character(method) || length(method) == 0) {
    return(check_choice(method, names(relief_methods), "method", call))
  }
  unique(vapply(method, check_choice, "", names(relief_methods), "method", call, USE.NAMES = FALSE))
}
