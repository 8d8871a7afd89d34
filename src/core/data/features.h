// One pass over the columns settles each feature's type and range.
#ifndef MULTISURF_CORE_DATA_FEATURES_H
#define MULTISURF_CORE_DATA_FEATURES_H

#include <utility>
#include <vector>

#include "core/base/executor.h"
#include "core/base/matrix.h"
#include "core/data/source.h"

namespace multisurf {

enum class Declared : std::uint8_t { kNumeric, kOrdered, kDiscrete, kContinuous };
enum class FeatureType : std::uint8_t { kDiscrete, kContinuous, kInert, kInfinite };

// How the columns are to be read.
// NOLINTNEXTLINE(bugprone-exception-escape): Armadillo's moves are not marked noexcept
struct Reading {
  std::vector<Declared> declared;
  // Continuous features become their ranks, and then their residuals from an orthonormal basis.
  bool ranks = false;
  arma::mat basis = {};
  // Rows whose means are compared, and their weights if they have any. No score depends on these.
  std::vector<Range> groups = {};
  arma::vec group_weights = {};
};

struct Feature {
  Levels levels;  // for a continuous feature, low and high are its range
  double mean;    // NaN unless it has kFewPlanes
  Row missing;
  Row carriers;       // rows without the commonest level, if it has kFewPlanes
  Row highest_group;  // counted from 1; 0 for a tie
  bool lacks_group;   // whether some group has no value
  FeatureType type;
  std::uint8_t code_planes;  // 0 unless it is discrete and can be packed
};

class FeatureTable {
 public:
  // Keeps the codes of features with few levels, if they take at most half of `max_bytes`. Where
  // memory is ample, it keeps continuous features too, if the table is small or they are ranks.
  FeatureTable(Source source, Reading reading, const Kernels& kernels, double max_bytes,
               Executor& executor);

  const Feature& operator[](size_t column) const { return features_[column]; }
  size_t columns() const { return features_.size(); }
  size_t rows() const { return source_.rows; }
  size_t padded_rows() const { return round_up(rows(), kWordBits); }
  size_t code_words(size_t planes = kFewPlanes) const { return planes * padded_rows() / kWordBits; }
  const Kernels& kernels() const { return kernels_; }
  double code_bytes(size_t count) const {
    return static_cast<double>(count * code_words() * sizeof(Word));
  }
  double kept_code_bytes() const { return static_cast<double>(codes_.bytes()); }
  double bytes() const;
  double max_bytes() const { return max_bytes_; }
  bool stores_codes() const { return source_.open_codes != nullptr; }
  // Rough cycles to read one continuous value as it is scored.
  double read_cost() const;
  // The number of features with kFewPlanes, and the share of their values that are carriers.
  size_t few_level_count() const { return few_level_count_; }
  double carrier_share() const { return carrier_share_; }

  // Keeps the codes of these columns instead, if some are not kept and they now fit beside what is
  // `in_use` elsewhere.
  void keep_codes(const std::vector<Column>& columns, double in_use, Executor& executor);
  // The standard deviation of each continuous feature, as a share of its range; NaN for the rest.
  std::vector<double> spreads(Executor& executor) const;

  // One worker's access to the columns. What it returns lasts until its next call.
  class Reader {
   public:
    explicit Reader(const FeatureTable& table) : table_(table) {}
    // padded_rows() values as they are stored; the padding is missing. They go to `out`, if that
    // is given.
    double* values(size_t column, double* out = nullptr);
    // The same up to a whole group of rows, but a continuous feature is as it is scored, and runs
    // from 0 to `scale`.
    double* scaled(size_t column, double scale, double* out = nullptr);
    // The planes' words for each 64 rows of a packed feature, then kSlack more that may be read.
    // They go to `out`, if that is given and they are not kept.
    const Word* codes(size_t column, Word* out = nullptr);

    // Memory that a reader takes for each row, its cursor's included.
    static constexpr size_t kRowBytes = 32;
    static constexpr size_t kCodeRowBytes = 12;  // if it reads only codes that are stored as such

   private:
    friend class FeatureTable;
    Feature describe(size_t column, Word* codes, double* kept);
    void read_codes(size_t column, Word* out);
    void rescale(double* values, const Extent& range, double scale) const;
    Extent adjust(double* values, const Levels& levels);
    Extent replace_by_ranks(double* values);
    Extent replace_by_residuals(double* values);

    const FeatureTable& table_;
    Cursor cursor_;
    CodeCursor code_cursor_;
    Buffer values_;
    Buffer codes_;
    Buffer gaps_;
    std::vector<std::pair<double, Row>> sorted_;
  };

 private:
  static constexpr Column kNotKept = ~Column{0};

  bool fit(size_t count, double in_use) const {
    return 2 * code_bytes(count) + in_use <= max_bytes_;
  }
  bool should_keep_values() const;
  size_t value_stride() const { return round_up(rows(), kRowGroup); }
  const Word* kept_codes(size_t column) const;
  void compare_groups(const double* values, const Word* codes, Feature& feature) const;
  template <typename Visit>
  void for_each_column(size_t count, Executor& executor, const Visit& visit) const;

  Source source_;
  Reading reading_;
  bool weighted_groups_;
  const Kernels& kernels_;
  double max_bytes_;
  std::vector<Feature> features_;
  size_t few_level_count_ = 0;
  double carrier_share_ = 0;
  Buffer values_;  // [column][value_stride()], from 0 to 1
  Buffer codes_;
  std::vector<Column> code_places_;  // by column
};

// The standard deviation of the defined values.
inline double deviation(const Moments& moments) {
  return std::sqrt(moments.squares / moments.count);
}

}  // namespace multisurf

#endif
