// What the bindings share: R's names for the core's choices, and its errors as R's.
#ifndef MULTISURF_BINDINGS_H
#define MULTISURF_BINDINGS_H

#include <string>
#include <vector>

// Armadillo has to come before Rcpp.
#include "core/engine.h"
#include "thread_executor.h"

namespace multisurf {

using Handle = Rcpp::XPtr<Engine>;

ThreadExecutor executor_of(const Rcpp::List& run);
const Kernels& kernels_named(const std::string& name);
Question question_of(const Rcpp::List& question);
Reading reading_of(const Rcpp::List& features);
// From and to a list of names and flags.
Forced forced_of(const Rcpp::List& choices);
Rcpp::List choices_of(const Answer& answer);
// A factor, which is NA for a column with an infinite value.
Rcpp::IntegerVector types_of(const FeatureTable& table);

// Raises the exception in flight as a `multisurf_error`. Interrupts and R's own errors pass.
[[noreturn]] void raise_in_r();

// Every binding that reads data or runs the core goes through this.
template <typename Work>
auto guarded(const Work& work) {
  try {
    return work();
  } catch (...) {
    raise_in_r();
  }
}

}  // namespace multisurf

#endif
