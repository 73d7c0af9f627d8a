// The output of `diff`, as text, as JSON and as a scenario.
#pragma once

#include "feelsim/analysis/compare/comparison.hpp"
#include "feelsim/analysis/compare/conformance.hpp"
#include "feelsim/format/scenario/scenario_writer.hpp"

namespace feelsim {

/// The start of the title by which `diff` knows its own scenarios.
inline constexpr std::string_view differenceTitle = "Difference: ";

struct DiffSide {
  std::string label;
  Assignments layers;
};

/// What `diff` has found, ready to print.
struct DiffReport {
  compare::Verdict verdict = compare::Verdict::same;
  std::string text;
  std::string json;
  std::optional<ScenarioDraft> scenario;
};

DiffReport reportComparison(const std::array<DiffSide, 2>& sides, const compare::Comparison& comparison);
DiffReport reportConformance(const DiffSide& side, const compare::Conformance& conformance);

}  // namespace feelsim
