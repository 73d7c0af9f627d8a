// All that a player did, rewound or not, as a recording that `tune` reads.
#pragma once

#include <deque>
#include <string>

#include "web/session/history.hpp"

namespace feelsim::web {

class PlayLog {
 public:
  /// Adds the last frame of `history`. `isCut` says that it does not follow from the frame logged before.
  void add(const History& history, bool isCut);

  /// Throws `BadValue` if nothing was played.
  std::string csv() const;

 private:
  std::deque<std::string> rows_;
  double seconds_ = 0;
};

}  // namespace feelsim::web
