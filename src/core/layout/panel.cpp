#include "core/layout/panel.h"

#include <algorithm>

#include "core/layout/carrier_lists.h"

namespace multisurf {
namespace {

// Tall data gets thin panels, down to the least that suits their kernel.
size_t width_of(Layout layout, const FeatureTable& table) {
  constexpr size_t kWantedBytes = size_t{4} << 20U;
  const size_t row_bytes = kWantedBytes / table.padded_rows();
  const Geometry& geometry = table.kernels().geometry;
  switch (layout) {
    case Layout::kPackedPanel:
      return kWordBits *
             std::clamp<size_t>(row_bytes / (kFewPlanes * sizeof(Word)), 16, kMaxPanelWords);
    case Layout::kRealPanel:
      return std::clamp<size_t>(row_bytes / sizeof(double), 32, kMaxPanelFeatures);
    case Layout::kPackedStrip:
    case Layout::kLookupStrip:
      return geometry.strip_words * kWordBits;
    case Layout::kRealStrip:
      return geometry.real_width;
    default:
      return std::clamp<size_t>(row_bytes, 128, kMaxCarrierFeatures);
  }
}

bool operator==(const PanelKind& a, const PanelKind& b) {
  return a.layout == b.layout && a.gaps == b.gaps && a.code_planes == b.code_planes &&
         a.difference == b.difference && a.presence == b.presence && a.ramped == b.ramped;
}

// Deals features into panels of their kind.
class Dealer {
 public:
  explicit Dealer(const FeatureTable& table) : table_(table) {}

  void add(const PanelKind& kind, Column column, double weight) {
    size_t place = 0;
    while (place < open_.size() && !(panels_[open_[place]] == kind)) ++place;
    if (place == open_.size() || panels_[open_[place]].size() == panels_[open_[place]].width)
      begin_panel(kind, place);
    Panel& panel = panels_[open_[place]];
    panel.columns.push_back(column);
    panel.weights.push_back(weight);
  }

  std::vector<Panel> take() { return std::move(panels_); }

 private:
  void begin_panel(const PanelKind& kind, size_t place) {
    open_.resize(std::max(open_.size(), place + 1));
    open_[place] = panels_.size();
    Panel& panel =
        panels_.emplace_back(Panel{kind, &table_, width_of(kind.layout, table_), {}, {}});
    panel.columns.reserve(std::min(panel.width, table_.columns()));
    panel.weights.reserve(panel.columns.capacity());
  }

  const FeatureTable& table_;
  std::vector<Panel> panels_;
  std::vector<size_t> open_;
};

Difference difference_of(const Feature& feature, bool few_gaps, bool euclidean) {
  if (feature.type == FeatureType::kDiscrete) return Difference::kUnequal;
  if (euclidean) return feature.missing > 0 ? Difference::kSquaredWithGaps : Difference::kSquared;
  return feature.missing > 0 && !few_gaps ? Difference::kAbsoluteWithGaps : Difference::kAbsolute;
}

}  // namespace

size_t Panel::bytes() const {
  const size_t rows = table->padded_rows();
  switch (layout) {
    case Layout::kPackedPanel:
    case Layout::kPackedStrip:
    case Layout::kLookupStrip:
      return rows * pieces() * code_planes * sizeof(Word);
    case Layout::kRealPanel:
      return rows * (size() + 1 + (lists_gaps() ? kGapWords : 0)) * sizeof(double);
    case Layout::kRealStrip:
      return (rows + 1) *
             (width * sizeof(double) + (gaps ? table->kernels().geometry.flag_bytes() : 0));
    default:
      return CarrierLists::bytes(rows, size());
  }
}

double Panel::pair_cost(double neighbours) const {
  const Costs& costs = table->kernels().costs;
  const double levels = static_cast<double>(code_planes + 2) / (kFewPlanes + 2);
  const double cost = layout == Layout::kPackedPanel   ? costs.packed_distance * levels
                      : layout == Layout::kRealPanel   ? costs.real_distance
                      : layout == Layout::kPackedStrip ? costs.counters * levels * neighbours
                      : layout == Layout::kRealStrip   ? costs.real_score * neighbours
                      : layout == Layout::kLookupStrip ? costs.lookups * neighbours
                                                       : costs.carriers * table->carrier_share();
  return 0.25 + static_cast<double>(size()) * cost * (gaps ? 2 : 1);
}

size_t Panel::place(size_t feature) const {
  if (!is_packed_strip()) return feature;
  return feature % kWordBits * (width / kWordBits) + feature / kWordBits;
}

size_t Panel::places() const {
  if (layout == Layout::kRealStrip) return width;
  if (!is_packed_strip()) return round_up(size(), kRowGroup);
  return std::min(round_up(size(), 16), +kWordBits) * (width / kWordBits);
}

RealStrip Panel::real_strip(const void* data) const {
  const auto* values = static_cast<const double*>(data);
  const double* ramps = values + table->padded_rows() * width;
  return {size(), values, ramped ? ramps : nullptr,
          gaps ? reinterpret_cast<const std::uint8_t*>(ramps + width) : nullptr};
}

std::vector<Panel> distance_panels(const FeatureTable& table, const Selection& selection) {
  Dealer dealer(table);
  for (const Column column : selection.columns) {
    const Feature& feature = table[column];
    const double weight = selection.weights[column];
    const bool gaps = feature.missing > 0;
    if (weight == 0) continue;
    if (feature.code_planes > 0 && weight == 1) {
      dealer.add({Layout::kPackedPanel, gaps, feature.code_planes}, column, weight);
      continue;
    }
    // Correcting for gaps leaves rounding error, which a small weight would not bear.
    const bool few_gaps = weight == 1 && 6 * size_t{feature.missing} <= table.rows();
    dealer.add({Layout::kRealPanel, gaps, 0, difference_of(feature, few_gaps, selection.euclidean)},
               column, weight);
    if (gaps) {
      const Layout layout = weight == 1 ? Layout::kPackedPanel : Layout::kRealPanel;
      dealer.add({layout, gaps, kFewPlanes, Difference::kMinimum, true}, column, weight);
    }
  }
  return dealer.take();
}

std::vector<Panel> scoring_strips(const FeatureTable& table, const Scored& scored,
                                  DiscreteStrips discrete) {
  const Layout layout = discrete == DiscreteStrips::kCounters   ? Layout::kPackedStrip
                        : discrete == DiscreteStrips::kCarriers ? Layout::kCarrierStrip
                                                                : Layout::kLookupStrip;
  Dealer dealer(table);
  for (const Column column : scored.columns) {
    const Feature& feature = table[column];
    PanelKind kind{Layout::kRealStrip, feature.missing > 0};
    if (feature.code_planes == kFewPlanes ||
        (feature.code_planes > 0 && layout == Layout::kPackedStrip)) {
      kind.layout = layout;
      kind.code_planes = feature.code_planes;
    } else {
      kind.ramped = scored.ramp || feature.type == FeatureType::kDiscrete;
    }
    dealer.add(kind, column, 1);
  }
  return dealer.take();
}

}  // namespace multisurf
