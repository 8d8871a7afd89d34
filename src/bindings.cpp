#include "bindings.h"

#include <algorithm>
#include <array>
#include <new>
#include <stdexcept>
#include <string_view>
#include <utility>

#include "sources.h"

namespace multisurf {
namespace {

template <typename Value, size_t Count>
using Names = std::array<std::pair<std::string_view, Value>, Count>;

constexpr Names<Family, 5> kFamilies = {{{"local", Family::kLocal},
                                         {"global", Family::kGlobal},
                                         {"nearest", Family::kNearest},
                                         {"extreme", Family::kExtreme},
                                         {"regression", Family::kRegression}}};
constexpr Names<Declared, 4> kDeclarations = {{{"numeric", Declared::kNumeric},
                                               {"ordered", Declared::kOrdered},
                                               {"discrete", Declared::kDiscrete},
                                               {"continuous", Declared::kContinuous}}};
constexpr Names<FeatureType, 3> kTypes = {{{"discrete", FeatureType::kDiscrete},
                                           {"continuous", FeatureType::kContinuous},
                                           {"inert", FeatureType::kInert}}};
constexpr Names<DiscreteStrips, 3> kDiscreteStrips = {{{"counters", DiscreteStrips::kCounters},
                                                       {"carriers", DiscreteStrips::kCarriers},
                                                       {"lookups", DiscreteStrips::kLookups}}};
constexpr Names<Weighing, 3> kWeighings = {
    {{"runs", Weighing::kRuns}, {"sheets", Weighing::kSheets}, {"folded", Weighing::kFolded}}};

template <typename Value, size_t Count>
Value named(const Names<Value, Count>& names, std::string_view name) {
  for (const auto& [known, value] : names) {
    if (known == name) return value;
  }
  throw std::invalid_argument("unknown name: " + std::string(name));
}

template <typename Value, size_t Count>
std::string name_of(const Names<Value, Count>& names, Value value) {
  return std::string(std::find_if(names.begin(), names.end(), [&](const auto& entry) {
                       return entry.second == value;
                     })->first);
}

std::vector<Declared> declarations_of(const Rcpp::CharacterVector& names) {
  std::vector<Declared> declared(static_cast<size_t>(names.size()));
  const SEXP* name = STRING_PTR_RO(names);
  for (size_t column = 0; column < declared.size(); ++column) {
    const bool as_before = column > 0 && name[column] == name[column - 1];
    declared[column] = as_before ? declared[column - 1] : named(kDeclarations, CHAR(name[column]));
  }
  return declared;
}

}  // namespace

ThreadExecutor executor_of(const Rcpp::List& run) {
  return {Rcpp::as<size_t>(run["threads"]), [report = Rcpp::Function(run["report"])](double share) {
            Rcpp::checkUserInterrupt();
            report(share);
          }};
}

const Kernels& kernels_named(const std::string& name) {
  for (const Kernels* kernels : usable_kernels()) {
    if (name == kernels->name) return *kernels;
  }
  throw Refusal("The kernel \"" + name + "\" does not run here.");
}

Question question_of(const Rcpp::List& question) {
  const auto flag = [&](const char* name) { return Rcpp::as<bool>(question[name]); };
  const auto number = [&](const char* name) { return Rcpp::as<double>(question[name]); };
  const Method method{named(kFamilies, Rcpp::as<std::string>(question["family"])),
                      number("band"),
                      flag("gradient"),
                      flag("star"),
                      Rcpp::as<size_t>(question["k"]),
                      number("decay"),
                      flag("prior"),
                      flag("balance"),
                      flag("published")};
  const double focus = number("focus");
  return {Rule(method),
          Outcome(Rcpp::as<arma::vec>(question["outcome"]), number("hit_width"),
                  std::isnan(focus) ? std::nullopt : std::optional(focus),
                  Rcpp::as<arma::vec>(question["weights"])),
          from_zero(question["targets"])};
}

Reading reading_of(const Rcpp::List& features) {
  Reading reading{declarations_of(features["declared"]), Rcpp::as<bool>(features["ranks"]),
                  Rcpp::as<arma::mat>(features["basis"])};
  reading.group_weights = Rcpp::as<arma::vec>(features["group_weights"]);
  size_t end = 0;
  for (const size_t size : Rcpp::as<std::vector<size_t>>(features["groups"])) {
    reading.groups.push_back({end, end + size});
    end += size;
  }
  return reading;
}

Forced forced_of(const Rcpp::List& choices) {
  Forced forced;
  const auto has = [&](const char* name) { return choices.containsElementNamed(name); };
  if (has("discrete"))
    forced.discrete = named(kDiscreteStrips, Rcpp::as<std::string>(choices["discrete"]));
  if (has("weighing"))
    forced.weighing = named(kWeighings, Rcpp::as<std::string>(choices["weighing"]));
  if (has("streamed")) forced.streamed = Rcpp::as<bool>(choices["streamed"]);
  if (has("all_distances")) forced.all_distances = Rcpp::as<bool>(choices["all_distances"]);
  if (has("rough")) forced.rough = Rcpp::as<bool>(choices["rough"]);
  return forced;
}

Rcpp::List choices_of(const Answer& answer) {
  using Rcpp::Named;
  const Plan& plan = answer.plan;
  return Rcpp::List::create(
      Named("discrete") = name_of(kDiscreteStrips, answer.discrete),
      Named("weighing") = name_of(kWeighings, plan.weighing), Named("streamed") = plan.streamed,
      Named("all_distances") = plan.all_distances, Named("rough") = plan.rough,
      Named("block") = static_cast<double>(plan.block),
      Named("workers") = static_cast<double>(plan.workers));
}

Rcpp::IntegerVector types_of(const FeatureTable& table) {
  Rcpp::IntegerVector types(Rcpp::no_init(static_cast<R_xlen_t>(table.columns())));
  int* codes = types.begin();
  std::fill_n(codes, table.columns(), NA_INTEGER);
  std::vector<std::string> levels;
  for (const auto& [name, type] : kTypes) levels.emplace_back(name);
  for (size_t column = 0; column < table.columns(); ++column) {
    for (size_t level = 0; level < kTypes.size(); ++level) {
      if (table[column].type == kTypes[level].second) codes[column] = static_cast<int>(level) + 1;
    }
  }
  types.attr("levels") = levels;
  types.attr("class") = "factor";
  return types;
}

void raise_in_r() {
  std::string message;
  try {
    throw;
  } catch (const std::bad_alloc&) {
    message = "The system could not provide enough working memory. Set a lower `max_memory`.";
  } catch (const std::exception& error) {
    message = error.what();
  }
  Rcpp::Function("abort_engine", Rcpp::Environment::namespace_env("multisurf"))(message);
  throw std::logic_error("abort_engine() returned");
}

}  // namespace multisurf
