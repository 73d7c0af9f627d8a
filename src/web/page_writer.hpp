// The page of `feelsim play`, as one file.
#pragma once

#include <string>
#include <vector>

#include "web/session/entry.hpp"

namespace feelsim::web {

struct PageEntry {
  std::string name;
  Entry entry;
};

/// With `isTour`, the page puts the signs of the built-in level into it.
std::string pageHtml(const std::string& title, const std::vector<PageEntry>& entries, bool isTour);

/// The built-in level, as a scenario.
std::string tourScenario();

/// Its tiles alone, at another size.
std::string tourRoom(double tileSize);

}  // namespace feelsim::web
