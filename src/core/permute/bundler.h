// Reads a few features into a bundle, and centres their diffs. Each worker has a bundler of its
// own.
#ifndef MULTISURF_CORE_PERMUTE_BUNDLER_H
#define MULTISURF_CORE_PERMUTE_BUNDLER_H

#include "core/data/features.h"
#include "core/permute/links.h"

namespace multisurf {

class Bundler {
 public:
  Bundler(const FeatureTable& table, bool ramp) : table_(table), reader_(table), ramp_(ramp) {}

  // Memory that a bundler takes for each row.
  static constexpr size_t kRowBytes =
      2 * kBundleFeatures * sizeof(float) + sizeof(double) + FeatureTable::Reader::kRowBytes;

  // `rows` has room for the table's rows.
  Bundle make(Span<Column> columns, const Links& links, BundleRow* rows);

 private:
  void read(Column column, size_t feature, Bundle& bundle);

  const FeatureTable& table_;
  FeatureTable::Reader reader_;
  bool ramp_;
  Buffer masses_;
};

// How much more a feature's statistic varies, for the observed outcome, than it does over draws.
// It does where the largest residuals fall on the rows in which the feature is observed, or in
// which the covariates make it vary most. At least 1.
double inflation_of(const Bundle& bundle, size_t feature, const Spread& spread);

}  // namespace multisurf

#endif
