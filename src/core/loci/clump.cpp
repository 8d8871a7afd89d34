// A walk down the ranking would jump about the genome, and read each variant once for every lead
// near it. This goes along the genome with one window in memory, and settles a better variant
// early only when it turns out to be correlated with the one in hand. The loci are the same.
#include "core/loci/clump.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <exception>
#include <functional>
#include <memory>
#include <utility>

#include "core/loci/correlation.h"

namespace multisurf {
namespace {

constexpr Row kUnsettled = ~Row{0};
constexpr double kOverhead = 256;  // bytes that a variant takes beside its rows
constexpr double kBytesInCycle = 16;
constexpr double kBytesInTask = 1e8;  // that are compared, between chances to interrupt

// Two workers may settle the same variant, and then store the same result.
struct Settled {
  std::atomic<Row> lead{kUnsettled};
  std::atomic<double> correlation{0};
};

struct Clumping {
  const Genome& genome;
  ClumpOptions options;
  std::vector<Settled> settled;
};

// Each worker opens its own.
template <typename Variant>
using Read = std::function<std::shared_ptr<const Variant>(Row variant)>;

struct NotAlleleCounts : std::exception {};

CodeCursor open_codes(const Source& source, const Kernels& kernels) {
  if (source.open_codes) return source.open_codes();
  std::vector<double> values(round_up(source.rows, kWordBits), kMissing);
  return [&kernels, cursor = source.open(), values](size_t variant, Word* codes) mutable {
    cursor(variant, values.data());
    if (!kernels.pack_few(values.data(), values.size(), {0, 1, 2}, codes)) throw NotAlleleCounts();
  };
}

Read<AlleleCounts> open_counts(const Source& source, const Kernels& kernels) {
  std::vector<Word> codes(kFewPlanes * ceiling_ratio(source.rows, kWordBits));
  return [&, cursor = open_codes(source, kernels), codes](Row variant) mutable {
    cursor(variant, codes.data());
    return std::make_shared<const AlleleCounts>(codes.data(), source.rows, kernels.linkage);
  };
}

Read<Numbers> open_numbers(const Source& source) {
  return [cursor = source.open(), values = std::vector<double>(source.rows)](Row variant) mutable {
    cursor(variant, values.data());
    return std::make_shared<const Numbers>(values.data(), values.size());
  };
}

template <typename Variant>
class Walker {
 public:
  using Shared = std::shared_ptr<const Variant>;

  Walker(Clumping& clumping, const std::function<Read<Variant>()>& open, size_t held)
      : clumping_(clumping), read_(open()), held_(held) {}

  void settle(Row variant) {
    if (lead_of(variant) == kUnsettled) begin(variant);
    while (!searches_.empty()) {
      Search& search = searches_.back();
      if (advance(search)) {
        Settled& settled = clumping_.settled[search.variant];
        settled.correlation = search.correlation;
        settled.lead = search.lead;
        searches_.pop_back();
      } else {
        begin(search.next);
      }
    }
  }

 private:
  struct Search {
    Row variant;
    Row next;
    Row lead;  // the best so far
    double correlation;
  };

  void begin(Row variant) {
    searches_.push_back({variant, clumping_.genome.first[variant], variant, 1});
  }

  // Goes through the window, or stops with false at a variant that must be settled first.
  bool advance(Search& search) {
    const Genome& genome = clumping_.genome;
    Shared own;
    for (; search.next <= genome.last[search.variant]; ++search.next) {
      const Row other = search.next;
      if (genome.ranks[other] >= genome.ranks[search.lead]) continue;
      const Row lead = lead_of(other);
      if (lead != other && lead != kUnsettled) continue;
      if (!own) own = read(search.variant);
      const double correlation = std::abs(read(other)->correlation(*own));
      if (correlation < clumping_.options.cutoff) continue;
      if (lead == kUnsettled) return false;
      search.lead = other;
      search.correlation = std::min(correlation, 1.0);
    }
    return true;
  }

  Row lead_of(Row variant) const { return clumping_.settled[variant].lead; }

  const Shared& read(Row variant) {
    auto& [place, held] = held_[variant % static_cast<Row>(held_.size())];
    if (!held || place != variant) {
      held = read_(variant);
      place = variant;
    }
    return held;
  }

  Clumping& clumping_;
  Read<Variant> read_;
  std::vector<std::pair<Row, Shared>> held_;
  std::vector<Search> searches_;  // each waits for the one after it
};

template <typename Variant>
void walk(Clumping& clumping, const std::function<Read<Variant>()>& open, double variant_bytes,
          Executor& executor) {
  const Genome& genome = clumping.genome;
  const size_t count = genome.ranks.size();
  double widest = 1;
  for (size_t variant = 0; variant < count; ++variant)
    widest = std::max<double>(widest, genome.last[variant] - genome.first[variant] + 1);
  // Twice a window leaves room for the variants that are settled early.
  const double room = std::max(clumping.options.max_memory / variant_bytes, 1.0);
  const double held = std::min(2 * widest, room);
  const double bytes_a_step = widest * variant_bytes;
  const auto stretch = static_cast<size_t>(std::ceil(kBytesInTask / bytes_a_step));
  const double work = static_cast<double>(count) * bytes_a_step / kBytesInCycle;
  executor.begin(static_cast<size_t>(room / held), work);
  auto walkers = per_worker<Walker<Variant>>(executor, clumping, open, static_cast<size_t>(held));
  run_in_steps(executor, count, stretch, work, [&](size_t variant, size_t worker) {
    walkers[worker].settle(static_cast<Row>(variant));
  });
}

}  // namespace

Loci clump(const Source& source, const Genome& genome, ClumpOptions options, const Kernels& kernels,
           Executor& executor) {
  Clumping clumping{genome, options, std::vector<Settled>(source.columns)};
  const auto rows = static_cast<double>(source.rows);
  try {
    walk<AlleleCounts>(
        clumping, [&] { return open_counts(source, kernels); }, kOverhead + rows / 4, executor);
  } catch (const NotAlleleCounts&) {
    walk<Numbers>(
        clumping, [&] { return open_numbers(source); }, kOverhead + 9 * rows, executor);
  }
  Loci loci;
  for (const Settled& settled : clumping.settled) {
    loci.leads.push_back(settled.lead);
    loci.correlations.push_back(settled.correlation);
  }
  return loci;
}

}  // namespace multisurf
