radius_shorthand <- function(method) {
  function(x, y = NULL, star = FALSE, ...) {
    score_once(x, y, if (check_flag(star)) paste0(method, "_star") else method, list(...))
  }
}

count_shorthand <- function(method) {
  function(x, y = NULL, k = 10, ...) score_once(x, y, method, list(k = k, ...))
}

#' The Relief methods by name
#'
#' Short names for [relief_score()]. Start with `multisurf()`, which has nothing to tune and finds
#' both main effects and interactions; `vignette("methods", "multisurf")` helps to choose.
#'
#' @inherit relief_score params return sections
#' @param star A flag: whether to score far samples too, with the opposite sign. That sharpens
#'   two-way interactions and loses main effects.
#' @param k A number: the neighbours taken from each class, or from all rows by `rrelieff()`. A
#'   share between 0 and 1 means `k * n / 2` of them.
#' @inheritDotParams relief_score -x -y -method -k
#' @examples
#' # The outcome depends on two SNPs together, and on neither alone.
#' set.seed(1)
#' snps <- as.data.frame(matrix(rbinom(400 * 20, 2, 0.5), 400))
#' snps$y <- (snps$V3 + snps$V7) %% 2
#' fit <- multisurf(y ~ ., snps)
#' top_features(fit, 2)
#'
#' surf(y ~ ., snps, star = TRUE)
#' relieff(iris[1:4], iris$Species, k = 5)
#' mtcars |> rrelieff(mpg ~ .)
#'
#' # The original Relief of Kira and Rendell, on 100 random targets
#' relieff(y ~ ., snps, k = 1, distance = "euclidean", targets = sample(400, 100), published = TRUE)
#' @export
multisurf <- radius_shorthand("multisurf")

#' @rdname multisurf
#' @export
surf <- radius_shorthand("surf")

#' @rdname multisurf
#' @export
swrf <- radius_shorthand("swrf")

#' @rdname multisurf
#' @export
multiswrf <- radius_shorthand("multiswrf")

#' @rdname multisurf
#' @export
multiswrfdb <- radius_shorthand("multiswrfdb")

#' @rdname multisurf
#' @export
relieff <- count_shorthand("relieff")

#' @rdname multisurf
#' @export
rrelieff <- count_shorthand("rrelieff")

#' @rdname multisurf
#' @export
mu_relief <- count_shorthand("mu_relief")
