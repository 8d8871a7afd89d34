#' Score features with a Relief method
#'
#' Compares each sample with its neighbours, and scores a feature by how much more it differs
#' between neighbours with different outcomes (misses) than between neighbours with the same
#' outcome (hits). [multisurf()] and its relatives are short names for this function.
#' No method draws a random number.
#'
#' @section Giving the data:
#' ```
#' relief_score(y ~ ., data)      # also y ~ . - id, y ~ a + `HLA-DRB1`, log(y) ~ .
#' relief_score(x, y)             # a matrix or data frame, and a vector
#' data |> relief_score(y ~ .)
#' relief_score(data, "y")
#' ```
#' Rows are samples. A formula only lists features: Relief finds interactions itself, so `a:b` is
#' an error. Feature names are kept exactly as they are, and may repeat.
#'
#' `NA`, `NaN` and blank text are missing values, and spaces around text are ignored. Rows without
#' an outcome are dropped. Constant, empty and ID columns (discrete with no value repeated, or the
#' row numbers that [write.csv()] saves) are *inert*: they score 0, rank last and affect nothing
#' else. Infinite values are errors. So is text that looks misread: mostly numbers or dates, with
#' a mark such as `"n/a"` or `"?"`, or with both `"Male"` and `"male"`. Name such a column in
#' `discrete` to have it taken as it is. A column of some class, such as haven's or lubridate's,
#' means what its own `is.na()` and `as.double()` say. Every error has the class `multisurf_error`.
#'
#' @section Covariates, quantities and survival:
#' All three are scored by the *sign rule*. A model of the outcome on the covariates gives each row
#' a residual: by least squares on normal scores for a quantity, so its shape does not matter; by
#' Cox regression for a `Surv`; and by logistic regression for classes. Rows above expectation are
#' then compared with those below, each weighted by the size of its residual. Continuous features
#' are also replaced by their residuals on the covariates.
#'
#' Covariates are categories if they are labels, are named in `discrete`, have at most ten values,
#' or are whole numbers that all repeat equally often, as a subject's number does. Others enter as
#' curves if there are 60 rows for each, and otherwise as lines. Rows with a missing covariate are
#' dropped. Covariates that leave under ten rows' worth of weight are an error.
#'
#' With PLINK data that has variants on X or Y and both sexes, sex is the default covariate. That is
#' not so with `published = TRUE`, `hits = "threshold"` or RReliefF, or if sex is the outcome.
#'
#' @section Other containers:
#' A sparse `Matrix` is read a column at a time, and never made dense. A snpStats `SnpMatrix` is
#' read as allele counts, or as dosages if it has uncertain calls.
#'
#' A `SummarizedExperiment`, `ExpressionSet`, edgeR `DGEList` or limma `EList` has its features in
#' rows, and `y`, a formula or `covariates` may name its sample variables. A `DGEList` is scored as
#' log2 counts per million with its normalisation factors, by default against its `group`; an
#' `EList` as its values, without its weights. A delayed assay is first read into memory, and stays
#' sparse if it is. That copy, like the codes of text columns, counts towards `max_memory`.
#'
#' @param x A formula, or the features: a data frame, a matrix, or a `Matrix`, `SnpMatrix`,
#'   `SummarizedExperiment`, `ExpressionSet`, `DGEList` or `EList`, or files from [open_plink()].
#' @param y The outcome: a vector with a value for each sample, a [survival::Surv()] object, the
#'   name of a column of `x`, or a formula. If `x` is a formula, the data.
#' @param method A string: `"surf"`, `"multisurf"`, `"swrf"`, `"multiswrf"`, `"multiswrfdb"`, one
#'   of these followed by `"_star"`, `"relieff"`, `"mu_relief"` or `"rrelieff"`.
#'   `vignette("methods", "multisurf")` describes them.
#' @param ... Must be empty, so that a misspelt option is an error.
#' @param formula,data A formula and the data, to give them by name instead of as `x` and `y`.
#' @param assay A string or a whole number: the assay of a container that has them. By default the
#'   first; `"logcounts"` if a `SingleCellExperiment` has them; `"exprs"` for an `ExpressionSet`;
#'   and `"logcpm"` for a `DGEList`, which also has `"counts"`.
#' @param covariates What to adjust for: a one-sided formula such as `~ sex + log(age)`; a character
#'   vector that names columns of the data, or sample columns of a container; or a data frame,
#'   matrix or vector with an entry for each sample. A column that is a covariate is not a feature.
#'   With PLINK data also files, or a table with `IID`, matched by ID. `~ 1` adjusts for nothing.
#' @param weights A numeric vector with a weight for each row; or a string or one-sided formula that
#'   names such a column, which is then not a feature. They weigh targets and neighbours, and play
#'   no part in choosing neighbours. Rows of weight 0 are dropped.
#' @param by_class A flag: whether to add `fit$class_scores`, a matrix of features by classes with
#'   the scores of each class against the rest, on the same distances.
#' @param positions A data frame of the features' `chromosome` and `position`, for Manhattan plots
#'   and loci. It has a row for each feature in order, or their names as row names or in a column
#'   `id`. PLINK files bring their own.
#' @param hits A string, for a quantity. `"sign"` compares the rows above and below what is expected
#'   of them, each weighted by how far off it is. With `"threshold"`, a hit is a row within one
#'   standard deviation of the target; that takes no covariates, and also finds a feature that
#'   changes only the spread. The default is `"sign"`, unless `published = TRUE` without covariates.
#' @param published A flag. `TRUE` scores as the papers do, without our three safeguards: the
#'   balance of classes, the top-up of a radius with few hits or misses, and the ramp being kept
#'   for data with at least a tenth of discrete features. Without covariates, it also implies
#'   `hits = "threshold"`.
#' @param k A number, for `"relieff"`, `"mu_relief"` and `"rrelieff"` only: the neighbours taken
#'   from each class, 10 by default. A share between 0 and 1 means `k * n / 2` of them.
#' @param decay A positive number, for `"relieff"`, `"mu_relief"` and `"rrelieff"` only: the
#'   neighbour in place `r` counts `exp(-(r / decay)^2)`. By default all count alike.
#' @param miss_weights A string, for `"relieff"` and `"mu_relief"` only. `"share"`, the default,
#'   pools the misses; `"prior"` weighs each class by its share of the rows.
#' @param outcome A string: `"class"`, `"continuous"` or `"auto"`, which finds classes in factors,
#'   text, logical values, and numbers that take two values or at most ten whole ones.
#' @param discrete `"auto"`, a flag or a character vector. Unordered factors, text and logical
#'   columns are always discrete. `"auto"` adds columns with two values, and genotype codes (whole
#'   numbers at most 2 apart); column names add those columns too. `TRUE` makes all columns
#'   discrete, and `FALSE` makes all numeric and ordered ones continuous.
#' @param ramp A flag or `"auto"`. With the ramp, a continuous difference of more than one standard
#'   deviation scores as a whole mismatch, so that continuous features compete with discrete ones.
#'   `"auto"` turns it on if a tenth of the features are discrete; if fewer are, it scales their
#'   scores down instead.
#' @param distance `"manhattan"`, `"euclidean"`, or a [dist] object over the rows as given.
#'   [turf()], [vls_relief()] and [iterative_relief()] take no `dist`.
#' @param scaling A string. `"range"` divides differences by the feature's range; `"rank"` first
#'   replaces continuous values by their ranks, which tames outliers.
#' @param feature_weights A non-negative numeric vector: each feature's weight in the distance,
#'   matched by name if it has names.
#' @param targets An integer vector of distinct row numbers: the samples whose neighbours are
#'   examined. By default all. Every row remains a possible neighbour.
#' @param balance A flag: whether classes count equally, whatever their size. By default
#'   `!published`.
#' @param threads A whole number. By default the option `multisurf.threads`, then the environment
#'   variable `RCPP_PARALLEL_NUM_THREADS`, then [parallelly::availableCores()]. A forked worker
#'   always uses one. The number of threads changes no bit of the result.
#' @param max_memory A number: the most bytes of working memory, beyond the input. Less costs time,
#'   and never changes the answer. If it is too little, the error gives the amount needed.
#' @param progress A flag: whether to show a progress bar once a call has run for two seconds.
#' @param engine A string. `"threads"` works in this process. `"future"` gives each worker of the
#'   current [future::plan()] a part of the targets; `threads` and `max_memory` then hold for each
#'   worker, and by default it uses its machine's cores, or its share of this machine's. See
#'   `vignette("cluster", "multisurf")`.
#' @return A [relief_fit].
#' @references
#' Urbanowicz and others (2018). Benchmarking Relief-based feature selection methods for
#' bioinformatics data mining. \doi{10.48550/arXiv.1711.08477}
#'
#' Kazemi-Nia and others (2026). Advancing interaction-sensitive feature selection.
#' arXiv:2608.28552.
#' @examples
#' relief_score(Species ~ ., iris, method = "multiswrfdb_star")
#'
#' # What matters among cars of like weight?
#' relief_score(mpg ~ ., mtcars, covariates = ~wt)
#'
#' # A continuous outcome, and missing values
#' relief_score(log(Ozone) ~ . - Day, airquality, method = "rrelieff", k = 20)
#' @export
relief_score <- function(x, y = NULL, method = "multisurf", ..., formula = NULL, data = NULL,
                         assay = NULL, covariates = NULL, weights = NULL, by_class = FALSE,
                         positions = NULL, published = FALSE, k = NULL, decay = NULL,
                         miss_weights = NULL, outcome = "auto", hits = NULL, discrete = "auto",
                         ramp = "auto", distance = "manhattan", scaling = "range",
                         feature_weights = NULL, targets = NULL, balance = NULL, threads = NULL,
                         max_memory = 1e9, progress = TRUE, engine = "threads") {
  given <- as.character(names(match.call()))
  score_once(x, y, method, c(list(...), mget(given[given %in% names(option_defaults)])))
}

# The options that every function takes are those in the signature above.
option_defaults <- formals(relief_score)[-seq_len(match("...", names(formals(relief_score))))]
may_be_null <- names(Filter(is.null, option_defaults))
# The signature has NULL for these, since only some methods may be given them.
option_defaults[c("k", "decay", "miss_weights")] <- list(10, Inf, "share")

score_once <- function(x, y, method, options, call = rlang::caller_env()) {
  options <- complete_options(options, method, call)
  engine <- open_engine(read_problem(x, y, options, call), options, call)
  # local_engine() would take a tenth of a small fit's time.
  on.exit(close_engine(engine), add = TRUE)
  new_relief_fit(engine, score_pass(engine))
}
