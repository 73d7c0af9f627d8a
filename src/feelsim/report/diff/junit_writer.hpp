// The JUnit XML report that CI systems read. Some of them insist on a time, which is always 0 so that the same results
// give the same bytes.
#pragma once

#include <string>
#include <vector>

#include "feelsim/base/text_sink.hpp"

namespace feelsim {

/// An `error` is a scenario that could not be checked, and one that is `skipped` is waiting for the user.
enum class Verdict { passed, failed, error, skipped };

struct CheckResult {
  std::string scenario;
  Verdict verdict = Verdict::passed;
  std::vector<std::string> lines = {};  ///< What is wrong, the gist first; or what an update changed.
  bool isNote = false;                  ///< The scenario passed and nothing changed, but `lines` has something to say.
};

void writeJunit(TextSink& out, const std::vector<CheckResult>& results);

std::size_t countVerdicts(const std::vector<CheckResult>& results, Verdict verdict);

}  // namespace feelsim
