#' A genetic model with a chosen heritability
#'
#' Builds a penetrance table: the chance of being a case for each combination of genotypes at
#' `order` loci. With two or more loci the epistasis is pure and strict, so no locus and no proper
#' subset of the loci says anything about the outcome. With one locus it is a main effect.
#'
#' For genotype probabilities \eqn{P}, penetrances \eqn{f} and prevalence \eqn{K}, heritability is
#' \eqn{\sum P (f - K)^2 / (K (1 - K))} and ease of detection is
#' \eqn{\sum P^2 (f - K)^2 / (2 (K (1 - K))^2)}. Many random tables are brought to the requested
#' heritability, and the easiest or the hardest of them is kept. The search has its own fixed seed:
#' the same arguments always give the same model, and your random numbers are left alone.
#'
#' @param order A whole number from 1 to 8: how many loci interact.
#' @param heritability A number above 0 and at most 1. Rare alleles and high orders limit it; a
#'   value that the search cannot reach is an error.
#' @param maf Minor allele frequency, above 0 and at most 0.5: one number, or one for each locus.
#' @param architecture A string, `"easy"` or `"hard"`.
#' @param prevalence A number between 0 and 1: the share of cases in the population. `NULL` takes
#'   the first of 0.3, 0.5, 0.4, 0.2 and 0.1 that allows the heritability.
#' @return A list of class `penetrance_model`. `penetrance` is the table, an array with one
#'   dimension for each locus, indexed by 0, 1 or 2 minor alleles. `heritability`, `prevalence`,
#'   `ease`, `maf` and `order` describe it.
#' @references Urbanowicz and others (2012). GAMETES: a fast, direct algorithm for generating pure,
#'   strict, epistatic models with random architectures. *BioData Mining* 5:16.
#' @seealso [simulate_relief_data()] draws data from a model.
#' @examples
#' penetrance_model(order = 2, heritability = 0.2, maf = 0.3)
#' @export
penetrance_model <- function(order = 2, heritability = 0.4, maf = 0.2, architecture = "easy",
                             prevalence = NULL) {
  check_order(order)
  check_share(heritability)
  maf <- check_maf(maf, order)
  check_choice(architecture, c("easy", "hard"))
  prevalences <- if (is.null(prevalence)) c(0.3, 0.5, 0.4, 0.2, 0.1) else check_fraction(prevalence)

  reached <- 0
  for (prevalence in prevalences) {
    found <- remembered_search(maf, heritability, prevalence)
    if (nrow(found$tables) > 0) {
      ease <- ease_of_detection(found$tables, genotype_probabilities(maf), prevalence)
      chosen <- if (architecture == "easy") which.max(ease) else which.min(ease)
      return(new_penetrance_model(found$tables[chosen, ], maf))
    }
    reached <- max(reached, found$reached)
  }
  abort_input(c(
    "A {.arg heritability} of {heritability} is out of reach for this {order}-locus model.",
    i = "The highest found is {signif(reached, 2)}.",
    i = "Ask for less, or raise {.arg maf}."
  ))
}

check_order <- function(order, call = rlang::caller_env()) {
  check_arg(check_count(order, call = call) <= 8, "order", "at most 8", call)
}

check_maf <- function(maf, order, call = rlang::caller_env()) {
  valid <- is.numeric(maf) && length(maf) %in% c(1, order) && isTRUE(all(maf > 0 & maf <= 0.5))
  check_arg(valid, "maf", "one number, or one for each locus, above 0 and at most 0.5", call)
  rep_len(maf, order)
}

check_fraction <- function(value, arg = rlang::caller_arg(value), call = rlang::caller_env()) {
  check_arg(is_number(value) && value > 0 && value < 1, arg, "a number above 0 and below 1", call)
  value
}

new_penetrance_model <- function(penetrance, maf) {
  order <- length(maf)
  probability <- genotype_probabilities(maf)
  prevalence <- sum(probability * penetrance)
  loci <- rlang::set_names(rep(list(0:2), order), paste0("locus", seq_len(order)))
  model <- list(
    penetrance = array(penetrance, rep(3, order), loci),
    heritability = heritability_of(rbind(penetrance - prevalence), probability, prevalence),
    prevalence = prevalence,
    ease = ease_of_detection(rbind(penetrance), probability, prevalence),
    maf = maf,
    order = order
  )
  structure(model, class = "penetrance_model")
}

#' @export
print.penetrance_model <- function(x, ...) {
  figures <- signif(c(x$heritability, x$prevalence, x$ease), 3)
  cat(
    if (x$order == 1) "A main effect" else paste0("A pure ", x$order, "-way interaction"),
    " with minor allele frequency ", toString(x$maf), "\n",
    "Heritability ", figures[1], ", prevalence ", figures[2], ", ease of detection ", figures[3],
    "\n\n",
    sep = ""
  )
  print(round(x$penetrance, 3))
  invisible(x)
}

hardy_weinberg <- function(maf) {
  c((1 - maf)^2, 2 * maf * (1 - maf), maf^2)
}

# The probability of each cell of a table; the first locus varies fastest.
genotype_probabilities <- function(maf) {
  as.vector(Reduce(outer, lapply(maf, hardy_weinberg)))
}

# The genotypes of each cell of a table, one column a locus.
cell_genotypes <- function(order) {
  arrayInd(seq_len(3^order), rep(3L, order)) - 1L
}

# `effects` and `tables` have one table a row. An effect is a penetrance less the prevalence.
heritability_of <- function(effects, probability, prevalence) {
  as.vector(effects^2 %*% probability) / (prevalence * (1 - prevalence))
}

ease_of_detection <- function(tables, probability, prevalence) {
  as.vector((tables - prevalence)^2 %*% probability^2) / (2 * (prevalence * (1 - prevalence))^2)
}
