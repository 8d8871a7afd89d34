// A panel is a few features of one kind, laid out for one kernel (see kernels.h). One that is laid
// out for scoring is called a strip.
#ifndef MULTISURF_CORE_LAYOUT_PANEL_H
#define MULTISURF_CORE_LAYOUT_PANEL_H

#include <algorithm>
#include <vector>

#include "core/data/features.h"

namespace multisurf {

constexpr size_t kMaxCarrierFeatures = 512;

// The features that distances are measured on, and how.
struct Selection {
  std::vector<Column> columns;  // ascending
  std::vector<double> weights;  // by column of the table, at most 1
  bool euclidean = false;
};

// The features that are scored, and how.
struct Scored {
  std::vector<Column> columns;
  bool ramp = false;
};

enum class Layout : std::uint8_t {
  kPackedPanel,
  kRealPanel,
  kPackedStrip,
  kRealStrip,
  kCarrierStrip,
  kLookupStrip  // a packed strip whose neighbours each have a weight
};

struct PanelKind {
  Layout layout;
  bool gaps = false;
  size_t code_planes = 0;                         // packed layouts only
  Difference difference = Difference::kAbsolute;  // real panels only
  bool presence = false;  // holds only where values are observed, for the divisor
  bool ramped = false;    // real strips only
  bool far_gaps = false;  // the same

  bool is_rough() const { return difference == Difference::kRough; }
};

struct Panel : PanelKind {
  const FeatureTable* table;
  size_t width;  // the features that it has room for
  std::vector<Column> columns;
  std::vector<double> weights;

  size_t size() const { return columns.size(); }
  bool is_packed_strip() const {
    return layout == Layout::kPackedStrip || layout == Layout::kLookupStrip;
  }
  bool is_packed() const { return layout == Layout::kPackedPanel || is_packed_strip(); }
  // The pieces that can be encoded at the same time: a packed one's words, or a real strip's
  // groups.
  size_t pieces() const {
    if (layout == Layout::kRealStrip) return ceiling_ratio(width, kRowGroup);
    return is_packed() ? ceiling_ratio(is_packed_strip() ? width : size(), kWordBits) : 1;
  }
  size_t bytes() const;
  // Rough cycles for a pair of rows, of which the share `neighbours` is scored.
  double pair_cost(double neighbours = 1) const;

  // Where a scoring kernel puts a feature's sum, and how many places it may write.
  size_t place(size_t feature) const;
  size_t places() const;

  bool needs_sheets() const { return !gaps && layout == Layout::kCarrierStrip; }
  // Bit counters cannot weigh, and gaps need each side on its own.
  bool takes_sheets() const { return !gaps && layout != Layout::kPackedStrip; }

  Packed packed(const void* data) const {
    const auto* words = static_cast<const Word*>(data);
    return {words, size(), code_planes, words + packed_words(), gap_words()};
  }
  size_t packed_words() const { return table->padded_rows() * pieces() * code_planes; }
  size_t gap_words() const { return std::min(table->padded_rows(), +kGapRows) / kWordBits; }
  size_t gap_stretches() const {
    return layout == Layout::kPackedPanel && gaps ? ceiling_ratio(table->rows(), kGapRows) : 0;
  }
  RealPanel real_panel() const { return {difference, size()}; }
  // The values are followed by the ramps.
  RealStrip real_strip(const void* data) const;
};

// If `rough`, a distance may be off by up to kRoughError.
constexpr double kRoughError = 1 / kRoughSteps;
std::vector<Panel> distance_panels(const FeatureTable& table, const Selection& selection,
                                   bool rough);

// Where discrete features go. Counters are by far the fastest, but they give all the neighbours of
// a run one weight.
enum class DiscreteStrips : std::uint8_t { kCounters, kCarriers, kLookups };
// With `wide_masses`, no mass may be found by subtraction.
std::vector<Panel> scoring_strips(const FeatureTable& table, const Scored& scored,
                                  DiscreteStrips discrete, bool wide_masses);

}  // namespace multisurf

#endif
