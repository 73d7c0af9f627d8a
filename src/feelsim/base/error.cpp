#include "feelsim/base/error.hpp"

#include <algorithm>

namespace feelsim {

void Warnings::add(const std::string& where, const std::string& problem) { note(where, "warning: " + problem); }

void Warnings::note(const std::string& where, const std::string& fact) {
  std::string message = where + ": " + fact;
  if (std::find(all_.begin(), all_.end(), message) == all_.end()) all_.push_back(std::move(message));
}

std::vector<std::string> Warnings::take() {
  std::vector<std::string> fresh(all_.begin() + static_cast<std::ptrdiff_t>(taken_), all_.end());
  taken_ = all_.size();
  return fresh;
}

}  // namespace feelsim
