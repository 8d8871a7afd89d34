#include "sources.h"

#include <algorithm>
#include <limits>
#include <memory>
#include <stdexcept>
#include <string>
#include <utility>
#include <variant>

#include "core/base/buffer.h"
#include "core/data/bed.h"

namespace multisurf {
namespace {

constexpr int kMissingInteger = std::numeric_limits<int>::min();

using Open = std::function<Cursor()>;
using SharedRows = std::shared_ptr<const std::vector<Row>>;
using Values = std::variant<const double*, const int*, const Rbyte*>;

double to_double(double value) { return value; }
double to_double(int value) { return value == kMissingInteger ? kMissing : value; }
// Raw storage is snpStats': 0 for missing, then the genotypes.
double to_double(Rbyte value) { return value == 0 ? kMissing : value - 1; }

Values values_of(SEXP vector, size_t length) {
  if (static_cast<size_t>(Rf_xlength(vector)) >= length) {
    if (TYPEOF(vector) == REALSXP) return REAL_RO(vector);
    if (TYPEOF(vector) == INTSXP) return INTEGER_RO(vector);
    if (TYPEOF(vector) == LGLSXP) return LOGICAL_RO(vector);
    if (TYPEOF(vector) == RAWSXP) return RAW_RO(vector);
  }
  throw Refusal("The data is damaged: a column does not hold a number for each row.");
}

Open stateless(Cursor cursor) {
  return [cursor = std::move(cursor)] { return cursor; };
}

const void* address(Values values) {
  return std::visit([](const void* start) { return start; }, values);
}

// The rows are out of order, which hides from the processor that memory is read straight on, so
// a `later` column is fetched meanwhile.
template <typename T>
void gather(const T* column, size_t step, Rows rows, const void* later, double* out) {
  constexpr size_t kBatch = 8;
  size_t index = 0;
  for (; index + kBatch <= rows.size; index += kBatch) {
    __builtin_prefetch(static_cast<const T*>(later) + index, 0, 2);
#pragma GCC unroll 8
    for (size_t at = index; at < index + kBatch; ++at) out[at] = to_double(column[rows[at] * step]);
  }
  for (; index < rows.size; ++index) out[index] = to_double(column[rows[index] * step]);
}

// The next short column would be wanted before it had arrived.
size_t columns_ahead(size_t size) { return 1 + 1000 / (size + 1); }

Open open_matrix(const Rcpp::List& storage, size_t size, const SharedRows& rows) {
  const auto length = static_cast<size_t>(Rf_xlength(storage["values"]));
  const bool transposed = Rcpp::as<bool>(storage["transposed"]);
  const size_t ahead = columns_ahead(size);
  return std::visit(
      [&](const auto* values) {
        return stateless([=](size_t column, double* out) {
          if (transposed) return gather(values + column, length / size, view(*rows), values, out);
          gather(values + column * size, 1, view(*rows),
                 values + std::min((column + ahead) * size, length - size), out);
        });
      },
      values_of(storage["values"], 0));
}

Open open_list(const Rcpp::List& storage, size_t size, const SharedRows& rows) {
  SEXP list = storage["values"];
  auto columns = std::make_shared<std::vector<Values>>();
  for (R_xlen_t index = 0; index < Rf_xlength(list); ++index) {
    columns->push_back(values_of(VECTOR_ELT(list, index), size));
  }
  return stateless([=, ahead = columns_ahead(size)](size_t column, double* out) {
    const void* later = address((*columns)[std::min(column + ahead, columns->size() - 1)]);
    std::visit([&](const auto* values) { gather(values, 1, view(*rows), later, out); },
               (*columns)[column]);
  });
}

// Compressed sparse columns. One column at a time is made dense.
Open open_sparse(const Rcpp::List& storage, size_t size, const SharedRows& rows) {
  const int* starts = INTEGER_RO(storage["starts"]);
  const int* stored_rows = INTEGER_RO(storage["rows"]);
  const double* values = REAL_RO(storage["values"]);
  return stateless([=, dense = std::vector<double>(size)](size_t column, double* out) mutable {
    for (int at = starts[column]; at < starts[column + 1]; ++at)
      dense[static_cast<size_t>(stored_rows[at])] = values[at];
    gather(dense.data(), 1, view(*rows), dense.data(), out);
    for (int at = starts[column]; at < starts[column + 1]; ++at)
      dense[static_cast<size_t>(stored_rows[at])] = 0;
  });
}

Open open_storage(const Rcpp::List& storage, const SharedRows& rows) {
  const auto kind = Rcpp::as<std::string>(storage["kind"]);
  const auto size = Rcpp::as<size_t>(storage["size"]);
  if (kind == "matrix") return open_matrix(storage, size, rows);
  if (kind == "list") return open_list(storage, size, rows);
  if (kind == "sparse") return open_sparse(storage, size, rows);
  throw std::invalid_argument("unknown storage: " + kind);
}

// Of a file's `stored_size` samples, the table has `samples`.
std::shared_ptr<const BedGenome> make_genome(const Rcpp::List& storage,
                                             const std::vector<Row>& rows, const Kernels& kernels) {
  const Rcpp::List files = storage["files"];
  auto genome = std::make_shared<BedGenome>(kernels);
  for (R_xlen_t index = 0; index < files.size(); ++index) {
    const Rcpp::List file = files[index];
    const std::vector<Row> samples = from_zero(file["samples"]);
    std::vector<Row> stored_rows(rows.size());
    std::transform(rows.begin(), rows.end(), stored_rows.begin(),
                   [&](Row row) { return samples.at(row); });
    genome->add(Rcpp::as<std::string>(file["path"]), Rcpp::as<size_t>(file["variants"]),
                Rcpp::as<size_t>(file["stored_size"]), std::move(stored_rows));
  }
  return genome;
}

// Opens cursors that call `read`, each on a reader of its own.
template <typename Out>
auto open_genome(std::shared_ptr<const BedGenome> genome, SharedRows columns,
                 void (BedReader::*read)(size_t, Out*)) {
  return [genome = std::move(genome), columns = std::move(columns), read] {
    return [=, reader = std::make_shared<BedReader>(genome)](size_t column, Out* out) {
      std::invoke(read, *reader, (*columns)[column], out);
    };
  };
}

}  // namespace

std::vector<Row> from_zero(const Rcpp::IntegerVector& numbers) {
  std::vector<Row> indices(static_cast<size_t>(numbers.size()));
  std::transform(numbers.begin(), numbers.end(), indices.begin(),
                 [](int number) { return static_cast<Row>(number - 1); });
  return indices;
}

Source make_source(const Rcpp::List& storage, const std::vector<Row>& rows,
                   const Kernels& kernels) {
  const auto columns = std::make_shared<const std::vector<Row>>(from_zero(storage["columns"]));
  if (Rcpp::as<std::string>(storage["kind"]) == "bed") {
    const auto genome = make_genome(storage, rows, kernels);
    return {rows.size(), columns->size(), open_genome(genome, columns, &BedReader::values),
            open_genome(genome, columns, &BedReader::planes)};
  }
  const Open open = open_storage(storage, std::make_shared<const std::vector<Row>>(rows));
  return {rows.size(), columns->size(), [=]() -> Cursor {
            return [columns, cursor = open()](size_t column, double* out) {
              cursor((*columns)[column], out);
            };
          }};
}

}  // namespace multisurf
