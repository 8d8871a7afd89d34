// Reads R's containers in place. The workers see plain pointers only.
#ifndef MULTISURF_SOURCES_H
#define MULTISURF_SOURCES_H

#include <Rcpp.h>

#include <vector>

#include "core/data/source.h"

namespace multisurf {

// `storage` is made by R/container-storage.R and must outlive the source. `rows` are its rows in
// use.
Source make_source(const Rcpp::List& storage, const std::vector<Row>& rows, const Kernels& kernels);

// R's row or column numbers, counted from 0.
std::vector<Row> from_zero(const Rcpp::IntegerVector& numbers);

}  // namespace multisurf

#endif
