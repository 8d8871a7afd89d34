// The features as a test of interaction sees them: levels, and a spline for a continuous one.
#ifndef MULTISURF_CORE_INTERACTIONS_FACTORS_H
#define MULTISURF_CORE_INTERACTIONS_FACTORS_H

#include <algorithm>
#include <array>
#include <vector>

#include "core/data/features.h"

namespace multisurf {

constexpr size_t kLargestOrder = 3;
constexpr size_t kSplineColumns = 3;

// Columns of the table; those past the set's order are 0.
using FeatureSet = std::array<Column, kLargestOrder>;

// A discrete main effect has its gaps filled with the mode.
enum class Gaps : std::uint8_t { kKept, kFilled };

class Factors {
 public:
  Factors(const FeatureTable& table, double max_bytes, Executor& executor);

  const FeatureTable& table() const { return table_; }
  const InteractionKernels& kernels() const { return table_.kernels().interactions; }
  size_t rows() const { return table_.rows(); }
  // The length of a dense column.
  size_t dense_rows() const { return round_up(rows(), kColumnStep); }
  // What is left of the memory limit.
  double spare_bytes() const;
  // How many workers fit in it beside the `shared` bytes. Refuses if none does.
  size_t workers_within(double shared, double each) const;

  // At least 3, though some may be empty. Only features with fewer than kNoLevel can be read.
  size_t levels(size_t column) const { return std::max<size_t>(cuts_[column].size() + 1, 3); }
  size_t cells(const FeatureSet& set, size_t order) const;
  // The largest value that each level can have; NaN for one that a packed feature lacks.
  std::vector<double> bounds(size_t column) const;
  bool is_continuous(size_t column) const {
    return table_[column].type == FeatureType::kContinuous;
  }
  // The columns of a feature's main effect.
  size_t term_width(size_t column) const {
    return is_continuous(column) ? kSplineColumns : levels(column) - 1;
  }

  // One worker's access to the features.
  class Reader {
   public:
    explicit Reader(const Factors& factors) : factors_(factors), reader_(factors.table_) {}

    // table().padded_rows() levels, of which the padding is not defined. They and the scaled
    // values last until the next call.
    const Level* levels(size_t column, Gaps gaps);
    // The values between 0 and 1, or NaN.
    const double* scaled(size_t column);
    // Dense columns that, with the intercept, span splines::ns(x, 3). Gaps take the mean.
    void spline(size_t column, double* out);
    // term_width() dense columns.
    void main_effect(size_t column, double* out);

   private:
    friend class Factors;

    const Factors& factors_;
    FeatureTable::Reader reader_;
    Buffer levels_;
  };

 private:
  void describe(size_t column, Reader& reader);

  const FeatureTable& table_;
  double max_bytes_;
  // A value's level is the number of cuts below it. None for features that the table packs.
  std::vector<std::vector<double>> cuts_;
  std::vector<double> fills_;  // the modal level, or the mean of the scaled values
};

}  // namespace multisurf

#endif
