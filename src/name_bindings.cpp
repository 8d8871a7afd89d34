// V1, V2, ... for columns without names. Making 20,000 strings takes a tenth of their fit's time,
// so the vector makes them only when they are first read. It is saved as any other. R cannot read
// one once this library is unloaded, so .onUnload() must leave the library loaded.
#include <Rcpp.h>

// After Rcpp, which includes R's own headers.
#include <R_ext/Altrep.h>

#include <string>

namespace {

// Its first datum is the count, and its second the strings or NULL.
R_altrep_class_t default_names_class;

std::string default_name(int index) { return "V" + std::to_string(index + 1); }

int count_of(SEXP names) { return INTEGER_ELT(R_altrep_data1(names), 0); }

SEXP strings_of(SEXP names) {
  if (R_altrep_data2(names) == R_NilValue) {
    const int count = count_of(names);
    SEXP strings = PROTECT(Rf_allocVector(STRSXP, count));
    for (int index = 0; index < count; ++index)
      SET_STRING_ELT(strings, index, Rf_mkChar(default_name(index).c_str()));
    R_set_altrep_data2(names, strings);
    UNPROTECT(1);
  }
  return R_altrep_data2(names);
}

}  // namespace

// [[Rcpp::init]]
void register_default_names(DllInfo* dll) {
  default_names_class = R_make_altstring_class("default_names", "multisurf", dll);
  R_set_altrep_Length_method(default_names_class,
                             [](SEXP names) -> R_xlen_t { return count_of(names); });
  R_set_altvec_Dataptr_method(default_names_class, [](SEXP names, Rboolean) -> void* {
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): R asks for it, and owns the memory.
    return const_cast<SEXP*>(STRING_PTR_RO(strings_of(names)));
  });
  R_set_altstring_Elt_method(default_names_class, [](SEXP names, R_xlen_t index) {
    return STRING_ELT(strings_of(names), index);
  });
  R_set_altstring_Set_elt_method(default_names_class, [](SEXP names, R_xlen_t index, SEXP name) {
    SET_STRING_ELT(strings_of(names), index, name);
  });
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_default_names(int count) {
  const Rcpp::Shield<SEXP> length(Rf_ScalarInteger(count));
  return R_new_altrep(default_names_class, length, R_NilValue);
}

// as.data.frame() makes up the same ones.
// [[Rcpp::export(rng = false)]]
bool cpp_are_default_names(SEXP names) {
  if (TYPEOF(names) != STRSXP) return false;
  const bool is_unread =
      R_altrep_inherits(names, default_names_class) != FALSE && R_altrep_data2(names) == R_NilValue;
  const int count = Rf_length(names);
  for (int index = 0; index < count && !is_unread; ++index) {
    if (CHAR(STRING_ELT(names, index)) != default_name(index)) return false;
  }
  return count > 0;
}
