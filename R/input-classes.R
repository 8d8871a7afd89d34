# A vector of some class means what its own methods say, which may not be what it stores.

# A factor, or a vector without attributes. NULL for what has no such form.
simplify_column <- function(column) {
  if (is.object(column)) load_methods(column)
  if (inherits(column, c("Rle", "Factor"))) column <- S4Vectors::decode(column)
  if (inherits(column, "POSIXlt")) column <- as.POSIXct(column)
  convert <- switch(typeof(column),
    double = ,
    integer = as.double,
    logical = as.logical,
    character = as.character
  )
  if (is.null(convert) || NCOL(column) != 1 || length(dim(column)) > 2) {
    return(NULL)
  }
  if (is.factor(column)) {
    return(`dim<-`(column, NULL))
  }
  if (!is.object(column)) {
    return(as.vector(column))
  }
  # A class may decline to be converted.
  tryCatch(replace(as.vector(convert(column)), is.na(column), NA), error = function(error) NULL)
}

# The packages whose S3 classes store something other than their values.
class_packages <- c(integer64 = "bit64", haven_labelled = "haven")

# Data from readRDS() comes without the package that has its methods. An S4 class names its own.
load_methods <- function(column) {
  class <- class(column)
  for (package in c(attr(class, "package"), class_packages[names(class_packages) %in% class])) {
    if (package != ".GlobalEnv" && !isNamespaceLoaded(package)) {
      rlang::check_installed(package, sprintf("to read a column of class <%s>.", class[1]))
    }
  }
}
