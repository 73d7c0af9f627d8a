#include <algorithm>

#include "feelsim/base/text.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"

namespace feelsim::test {
namespace {

/// The place of a path under src/ in the order of the layers, or -1 for what is not in one.
int layerOf(std::string_view path) {
  int place = 0;
  for (const std::string_view layer :
       {"feelsim/core/", "feelsim/world/", "feelsim/sim/", "feelsim/base/", "feelsim/script/", "feelsim/format/",
        "feelsim/analysis/", "feelsim/replay/", "feelsim/report/", "feelsim/driver/", "web/", "cli/"}) {
    if (path.starts_with(layer)) return place;
    ++place;
  }
  return -1;
}

/// `include` keeps its opening quote or bracket.
bool mayInclude(std::string_view file, std::string_view include) {
  const std::string_view header = include.substr(1);
  if (file.starts_with("web/") && (header.starts_with("feelsim/driver/") || header == "thread")) return false;
  if (include.starts_with('"') || layerOf(header) >= 0) return layerOf(header) >= 0 && layerOf(header) <= layerOf(file);
  if (header.starts_with("nlohmann/")) return file.starts_with("feelsim/format/");
  if (header.starts_with("CLI/") || header == "iostream") return file.starts_with("cli/");
  // Reading and running a scenario must build for a browser.
  if (header == "thread" || header == "mutex" || header == "spawn.h") return layerOf(file) > layerOf("feelsim/format/");
  if (file.starts_with("feelsim/sim/") && header == "string") return false;
  if (!file.starts_with("feelsim/core/")) return true;
  const std::vector<std::string_view> withoutHeapOrIo{"algorithm", "array",    "cstddef",     "cstdint",
                                                      "limits",    "optional", "type_traits", "utility"};
  return std::find(withoutHeapOrIo.begin(), withoutHeapOrIo.end(), header) != withoutHeapOrIo.end();
}

std::vector<std::string> includesOf(const std::string& source) {
  std::vector<std::string> includes;
  for (const std::string_view line : split(source, "\n")) {
    if (!line.starts_with("#include ")) continue;
    const std::string_view rest = line.substr(line.find(' ') + 1);
    includes.emplace_back(rest.substr(0, rest.find_first_of("\">", 1)));
  }
  return includes;
}

}  // namespace

TEST_CASE("includes run one way through the layers", "[core]") {
  int checked = 0;
  for (const char* extension : {".hpp", ".cpp"}) {
    for (const auto& path : filesUnder(sourceDir() / "src", extension)) {
      const std::string file = path.lexically_relative(sourceDir() / "src").generic_string();
      if (file.starts_with("adapters/")) continue;
      for (const std::string& include : includesOf(fileText(path))) {
        CAPTURE(file, include);
        CHECK(mayInclude(file, include));
        ++checked;
      }
    }
  }
  CHECK(checked > 100);
}

TEST_CASE("an include against the order is recognised", "[core]") {
  CHECK(includesOf("#include <a>  // b\nint c;\n#include \"d\"\n") == std::vector<std::string>{"<a", "\"d"});
  CHECK_FALSE(mayInclude("feelsim/sim/a.cpp", "\"feelsim/format/b.hpp"));
  CHECK_FALSE(mayInclude("feelsim/sim/a.cpp", "<feelsim/format/b.hpp"));
  CHECK_FALSE(mayInclude("feelsim/sim/a.cpp", "\"../io/b.hpp"));
  CHECK_FALSE(mayInclude("cli/a.cpp", "<nlohmann/json.hpp"));
  CHECK_FALSE(mayInclude("feelsim/format/a.cpp", "<CLI/CLI.hpp"));
  CHECK_FALSE(mayInclude("feelsim/core/a.hpp", "<vector"));
  CHECK_FALSE(mayInclude("feelsim/format/a.cpp", "<thread"));
}

}  // namespace feelsim::test
