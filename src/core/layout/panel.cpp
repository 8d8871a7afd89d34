#include "core/layout/panel.h"

#include <algorithm>

#include "core/layout/carrier_lists.h"

namespace multisurf {
namespace {

// Tall data gets thin panels, down to the least that suits their kernel.
size_t width_of(const PanelKind& kind, const FeatureTable& table) {
  constexpr size_t kWantedBytes = size_t{4} << 20U;
  const size_t row_bytes = kWantedBytes / table.padded_rows();
  const Geometry& geometry = table.kernels().geometry;
  switch (kind.layout) {
    case Layout::kPackedPanel:
      // Each is a pass over all the pairs' sums, so it is wider where there is room.
      return kWordBits *
             static_cast<size_t>(std::clamp(std::max(table.max_bytes() / 32, double{kWantedBytes}) /
                                                table.code_bytes(kWordBits),
                                            16.0, double{kMaxPanelWords}));
    case Layout::kRealPanel:
      if (kind.is_rough()) return 2 * kRoughSlots;
      return std::clamp<size_t>(row_bytes / sizeof(double), 32, 128);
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
         a.difference == b.difference && a.presence == b.presence && a.ramped == b.ramped &&
         a.far_gaps == b.far_gaps;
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
    Panel& panel = panels_.emplace_back(Panel{kind, &table_, width_of(kind, table_), {}, {}});
    panel.columns.reserve(std::min(panel.width, table_.columns()));
    panel.weights.reserve(panel.columns.capacity());
  }

  const FeatureTable& table_;
  std::vector<Panel> panels_;
  std::vector<size_t> open_;
};

Difference difference_of(const Feature& feature, bool euclidean, bool rough) {
  const bool gaps = feature.missing > 0;
  if (feature.type == FeatureType::kDiscrete) return Difference::kUnequal;
  if (euclidean) return gaps ? Difference::kSquaredWithGaps : Difference::kSquared;
  if (gaps) return Difference::kAbsoluteWithGaps;
  return rough ? Difference::kRough : Difference::kAbsolute;
}

}  // namespace

size_t Panel::bytes() const {
  const size_t rows = table->padded_rows();
  switch (layout) {
    case Layout::kPackedPanel:
    case Layout::kPackedStrip:
    case Layout::kLookupStrip:
      return (packed_words() + gap_stretches() * size() * gap_words() + kSlack) * sizeof(Word);
    case Layout::kRealPanel:
      return rows / kRowGroup * real_panel().group_size() * sizeof(double);
    case Layout::kRealStrip:
      return (rows + 1) * width * sizeof(double);
    default:
      return CarrierLists::bytes(rows, size());
  }
}

double Panel::pair_cost(double neighbours) const {
  const Costs& costs = table->kernels().costs;
  const double levels = static_cast<double>(code_planes + 2) / (kFewPlanes + 2);
  const double cost = layout == Layout::kPackedPanel   ? costs.packed_distance * levels
                      : is_rough()                     ? costs.rough_distance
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
  return {size(), values, ramped ? values + table->padded_rows() * width : nullptr, far_gaps};
}

std::vector<Panel> distance_panels(const FeatureTable& table, const Selection& selection,
                                   bool rough) {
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
    const Difference difference = difference_of(feature, selection.euclidean, rough && weight == 1);
    dealer.add({Layout::kRealPanel, gaps, 0, difference}, column, weight);
    if (gaps) {
      const Layout layout = weight == 1 ? Layout::kPackedPanel : Layout::kRealPanel;
      dealer.add({layout, gaps, kFewPlanes, Difference::kMinimum, true}, column, weight);
    }
  }
  return dealer.take();
}

std::vector<Panel> scoring_strips(const FeatureTable& table, const Scored& scored,
                                  DiscreteStrips discrete, bool wide_masses) {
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
      kind.far_gaps = kind.gaps && !wide_masses && feature.type == FeatureType::kContinuous;
    }
    dealer.add(kind, column, 1);
  }
  return dealer.take();
}

}  // namespace multisurf
