// What cooldowns, cancel windows and dashes meant for one press.
#pragma once

#include "feelsim/analysis/explain/rescue_leads.hpp"

namespace feelsim {

struct MoveFacts {
  std::optional<Key> firedAs;    ///< The action, where that is not the press's own.
  std::optional<Key> cancelled;  ///< The action whose window it came through.
  bool dropped = false;          ///< Through a platform.
  bool failedToDash = false;     ///< It fired as a dash, but the body made none.
  std::vector<std::string> clauses;
  std::vector<RescueLead> leads;
};

MoveFacts readMoveFacts(const RunTimeline& run, const PressFacts& press);

}  // namespace feelsim
