#include "web/page_writer.hpp"

#include <pageFiles.hpp>
#include <set>

#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/format/json/json_text.hpp"

namespace feelsim::web {
namespace {

std::string pageFile(std::string_view name) {
  std::string text;
  for (const auto& [file, part] : pageFiles) {
    if (file == name) text += part;
  }
  return text;
}

/// A page at a file: address cannot import, so the modules become one script, each after those that it imports.
void appendModule(std::string& script, const std::string& name, std::set<std::string>& done) {
  if (!done.insert(name).second) return;
  const std::string text = pageFile(name);
  bool inImport = false;
  for (std::string_view line : split(text, "\n")) {
    inImport = inImport || line.starts_with("import ");
    if (line.starts_with("export ")) line.remove_prefix(line.find(' ') + 1);
    if (!inImport) {
      script.append(line) += '\n';
    } else if (line.ends_with(';')) {
      const std::size_t begin = line.rfind('/') + 1;
      appendModule(script, std::string(line.substr(begin, line.rfind('"') - begin)), done);
      inImport = false;
    }
  }
}

std::string joinedModules() {
  std::string script;
  std::set<std::string> done;
  appendModule(script, "main.mjs", done);
  return script;
}

/// No text of a file can then end the script element that holds it.
std::string withoutTags(std::string_view json) {
  const std::vector<std::string_view> parts = split(json, "<");
  return join({parts.begin(), parts.end()}, "\\u003c");
}

}  // namespace

std::string tourScenario() { return pageFile("tour.json"); }

std::string tourRoom(double tileSize) {
  const std::string tour = tourScenario();
  return R"({"title": "The built-in level, scaled to the body", "world": {"tileSize": )" + formatNumber(tileSize) +
         ',' + tour.substr(tour.find(R"("tiles")"));
}

std::string pageHtml(const std::string& title, const std::vector<PageEntry>& entries, bool isTour) {
  std::vector<std::string> items;
  items.reserve(entries.size());
  for (const PageEntry& one : entries)
    items.push_back(JsonObject().text("name", one.name).raw("entry", entryJson(one.entry)).str());
  const JsonObject data = JsonObject().text("title", title).flag("isTour", isTour).raw("entries", jsonArray(items));
  std::string html = pageFile("page.html");
  html.insert(html.find("</head>"),
              "<style>\n" + pageFile("page.css") + pageFile("panel.css") + pageFile("phone.css") + "</style>\n");
  html.insert(html.find("</body>"), R"(<script id="data" type="application/json">)" + withoutTags(data.str()) +
                                        "</script>\n" + R"(<script id="module" type="text/plain">)" +
                                        pageFile("feelsim.wasm.gz.base64") + "</script>\n" +
                                        R"(<script type="module">)" + joinedModules() + "</script>\n");
  return html;
}

}  // namespace feelsim::web
