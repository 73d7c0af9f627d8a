// The JUnit XML report that CI systems read. Some insist on a time, which is always 0 so that the same
// results give the same bytes.
#pragma once

#include <string>
#include <vector>

#include "feelsim/base/text_sink.hpp"

namespace feelsim {

/// An `error` is a scenario that could not be checked.
enum class Verdict { passed, failed, error };

struct CheckResult {
  std::string scenario;
  Verdict verdict = Verdict::passed;
  std::vector<std::string> lines = {};  ///< What is wrong, the gist first; or what an update changed.
};

void writeJunit(TextSink& out, const std::vector<CheckResult>& results);

std::size_t countVerdicts(const std::vector<CheckResult>& results, Verdict verdict);

}  // namespace feelsim
