// Loops over the data that would be too slow in R: on 100,000 columns, or beside a small fit.
#include <Rcpp.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numeric>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace {

// The positions of the columns of each kind. Plain numbers, the usual kind, are not listed.
struct ColumnKinds {
  std::vector<int> logical, factor, ordered, text, other;

  void add(SEXP column, int position) {
    const bool is_array = Rf_isArray(column) != FALSE;
    const bool is_bare = !is_array && Rf_isObject(column) == FALSE;
    const int type = TYPEOF(column);
    if (is_bare && (type == REALSXP || type == INTSXP)) return;
    if (is_bare && (type == LGLSXP || type == STRSXP)) {
      (type == LGLSXP ? logical : text).push_back(position);
    } else if (!is_array && Rf_isFactor(column) != FALSE) {
      (Rf_inherits(column, "ordered") == FALSE ? factor : ordered).push_back(position);
    } else {
      other.push_back(position);
    }
  }
};

// Numbers the levels from 1, and gives 0 for missing text. R keeps one copy of each string, so
// equal addresses are equal text.
std::vector<SEXP> find_levels(SEXP text, std::vector<int>& codes) {
  struct Seen {
    SEXP string;
    int code;
  };
  std::array<Seen, 256> recent{};
  std::unordered_map<SEXP, int> known{{NA_STRING, 0}, {R_BlankString, 0}};
  std::vector<SEXP> levels;
  const SEXP* strings = STRING_PTR_RO(text);
  codes.resize(static_cast<size_t>(Rf_xlength(text)));
  std::transform(strings, strings + codes.size(), codes.begin(), [&](SEXP string) {
    Seen& seen = recent[reinterpret_cast<std::uintptr_t>(string) / 8 % recent.size()];
    if (seen.string != string) {
      const auto [entry, is_new] = known.try_emplace(string, static_cast<int>(levels.size()) + 1);
      if (is_new) levels.push_back(string);
      seen = {string, entry->second};
    }
    return seen.code;
  });
  return levels;
}

Rcpp::RObject text_to_codes(SEXP text, std::vector<int>& codes) {
  const std::vector<SEXP> levels = find_levels(text, codes);
  Rcpp::RObject coded;
  if (levels.size() <= std::numeric_limits<Rbyte>::max()) {
    coded = Rcpp::RawVector(codes.begin(), codes.end());
  } else {
    std::replace(codes.begin(), codes.end(), 0, NA_INTEGER);
    coded = Rcpp::IntegerVector(codes.begin(), codes.end());
  }
  coded.attr("levels") = Rcpp::CharacterVector(levels.begin(), levels.end());
  return coded;
}

}  // namespace

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_column_kinds(SEXP columns) {
  ColumnKinds kinds;
  const int count = Rf_length(columns);
  for (int index = 0; index < count; ++index) kinds.add(VECTOR_ELT(columns, index), index + 1);
  return Rcpp::List::create(Rcpp::Named("logical") = kinds.logical,
                            Rcpp::Named("factor") = kinds.factor,
                            Rcpp::Named("ordered") = kinds.ordered,
                            Rcpp::Named("text") = kinds.text, Rcpp::Named("other") = kinds.other);
}

// Each character vector as codes with a "levels" attribute, in order of appearance. The codes are
// bytes where they fit, which keeps a table of genotypes as text within `max_memory`.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_text_to_codes(const Rcpp::List& columns) {
  Rcpp::List coded(columns.size());
  std::vector<int> codes;
  for (R_xlen_t index = 0; index < columns.size(); ++index) {
    if (index % 256 == 255) Rcpp::checkUserInterrupt();
    coded[index] = text_to_codes(columns[index], codes);
  }
  return coded;
}

// The levels of all the columns: their `counts` by column, their `spellings`, and end to end their
// `ids` among those. A level that one column has twice is among the spellings twice.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_gather_levels(const Rcpp::List& columns) {
  struct Seen {
    int id;
    R_xlen_t column;
  };
  std::unordered_map<SEXP, Seen> known;
  std::vector<Rcpp::RObject> converted;
  std::vector<SEXP> spellings;
  std::vector<int> counts;
  std::vector<int> ids;
  for (R_xlen_t column = 0; column < columns.size(); ++column) {
    SEXP levels = Rf_getAttrib(columns[column], R_LevelsSymbol);
    if (TYPEOF(levels) != STRSXP) levels = converted.emplace_back(Rf_coerceVector(levels, STRSXP));
    counts.push_back(Rf_length(levels));
    for (int level = 0; level < counts.back(); ++level) {
      SEXP spelling = STRING_ELT(levels, level);
      Seen& seen = known.try_emplace(spelling, Seen{0, column}).first->second;
      if (seen.column == column) {
        spellings.push_back(spelling);
        seen.id = static_cast<int>(spellings.size());
      }
      seen.column = column;
      ids.push_back(seen.id);
    }
  }
  return Rcpp::List::create(
      Rcpp::Named("counts") = counts, Rcpp::Named("ids") = ids,
      Rcpp::Named("spellings") = Rcpp::CharacterVector(spellings.begin(), spellings.end()));
}

// As `codes[bytes]`, with 0 for what is missing. R would first copy the bytes to integers.
// [[Rcpp::export(rng = false)]]
Rcpp::RawVector cpp_recode_bytes(const Rcpp::RawVector& bytes, const std::vector<int>& codes) {
  Rcpp::RawVector recoded(Rcpp::no_init(bytes.size()));
  std::transform(bytes.begin(), bytes.end(), recoded.begin(), [&](Rbyte byte) {
    const int code = byte == 0 ? NA_INTEGER : codes.at(byte - 1U);
    return static_cast<Rbyte>(code == NA_INTEGER ? 0 : code);
  });
  return recoded;
}

// R has no max() for raw vectors, and would first copy one to integers.
// [[Rcpp::export(rng = false)]]
int cpp_largest_byte(SEXP bytes) {
  const Rbyte* first = RAW_RO(bytes);
  return std::accumulate(first, first + Rf_xlength(bytes), Rbyte{0},
                         [](Rbyte largest, Rbyte byte) { return std::max(largest, byte); });
}

// Whether these are a few whole numbers, or else plain words, of which none differs by capitals
// alone from another or from a mark for missing values. Such levels need no cleaning or checks.
// [[Rcpp::export(rng = false)]]
bool cpp_are_plain_levels(const std::vector<std::string>& levels, size_t most_numbers) {
  const auto is_digit = [](char sign) { return sign >= '0' && sign <= '9'; };
  const auto is_letter = [](char sign) { return sign >= 'a' && sign <= 'z'; };
  std::unordered_set<std::string> seen = {"", "na", "nan", "null"};
  size_t numbers = 0;
  for (std::string level : levels) {
    for (char& sign : level) {
      if (sign >= 'A' && sign <= 'Z') sign = static_cast<char>(sign - 'A' + 'a');
      if (!is_letter(sign) && !is_digit(sign)) return false;
    }
    if (!seen.insert(level).second) return false;
    if (std::all_of(level.begin(), level.end(), is_digit)) {
      ++numbers;
    } else if (!is_letter(level.front())) {
      return false;
    }
  }
  return numbers == 0 || (numbers == levels.size() && numbers <= most_numbers);
}

// As order(), which takes longer to choose its method than a small fit takes to sort.
// [[Rcpp::export(rng = false)]]
std::vector<int> cpp_order(const std::vector<double>& keys) {
  std::vector<int> order(keys.size());
  std::iota(order.begin(), order.end(), 1);
  std::stable_sort(order.begin(), order.end(),
                   [&](size_t first, size_t second) { return keys[first - 1] < keys[second - 1]; });
  return order;
}

// Whether each value repeats the one before it or, if under a tenth do, rises from it.
// [[Rcpp::export(rng = false)]]
Rcpp::LogicalVector cpp_pattern(const Rcpp::NumericVector& values) {
  Rcpp::LogicalVector pattern(std::max<R_xlen_t>(values.size() - 1, 0));
  R_xlen_t repeats = 0;
  for (R_xlen_t at = 0; at < pattern.size(); ++at) repeats += values[at + 1] == values[at] ? 1 : 0;
  const bool is_seldom = 10 * repeats < pattern.size();
  for (R_xlen_t at = 0; at < pattern.size(); ++at) {
    const double earlier = values[at];
    const double value = values[at + 1];
    const bool holds = is_seldom ? value > earlier : value == earlier;
    pattern[at] = std::isunordered(value, earlier) ? NA_LOGICAL : static_cast<int>(holds);
  }
  return pattern;
}
