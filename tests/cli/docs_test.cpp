// Holds the manual to the program. docs/architecture.md says how to write an example.
#include <algorithm>
#include <cctype>
#include <span>
#include <sstream>
#include <string_view>

#include "feelsim/base/text.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"

namespace feelsim::test {
namespace {

using PageLines = std::vector<std::string>;

PageLines pageLines(const std::string& text) {
  PageLines lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

std::string pageText(const PageLines& lines) {
  std::string text;
  for (const std::string& line : lines) text += line + '\n';
  return text;
}

std::vector<std::filesystem::path> manualPages() {
  auto pages = filesUnder(sourceDir() / "docs", ".md");
  pages.push_back(sourceDir() / "README.md");
  return pages;
}

/// The lines between an opening line and its closing line.
struct PageBlock {
  std::size_t line = 0;
  std::string argument;  ///< What follows the opener's prefix, less a comment's end.
  PageLines body;
};

std::vector<PageBlock> pageBlocks(const std::filesystem::path& page, std::string_view opener, std::string_view closer) {
  const PageLines lines = pageLines(fileText(page));
  std::vector<PageBlock> blocks;
  for (auto line = lines.begin(); line != lines.end(); ++line) {
    if (!line->starts_with(opener)) continue;
    const auto end = std::find(line + 1, lines.end(), closer);
    const auto number = static_cast<std::size_t>(line - lines.begin()) + 1;
    if (end == lines.end()) FAIL(page.string() << ':' << number << ": no closing " << closer);
    const std::string rest = line->substr(opener.size());
    blocks.push_back({number, rest.substr(0, rest.rfind(" -->")), {line + 1, end}});
  }
  return blocks;
}

struct ShownCommand {
  std::string command;
  PageLines output;
};

std::vector<ShownCommand> shownCommands(const PageBlock& block) {
  std::vector<ShownCommand> commands;
  bool continued = false;
  for (const std::string& line : block.body) {
    if (continued) {
      commands.back().command += '\n' + line;
    } else if (line.starts_with("$ ")) {
      commands.push_back({line.substr(2), {}});
    } else {
      if (commands.empty()) FAIL("line " << block.line << ": a console block starts with `$ command`");
      commands.back().output.push_back(line);
      continue;
    }
    continued = line.ends_with('\\');
  }
  return commands;
}

/// A line of `...` stands for any number of lines.
bool matchesShown(std::span<const std::string> shown, std::span<const std::string> actual) {
  if (shown.empty()) return actual.empty();
  if (shown.front() != "...") {
    return !actual.empty() && shown.front() == actual.front() && matchesShown(shown.subspan(1), actual.subspan(1));
  }
  for (std::size_t skipped = 0; skipped <= actual.size(); ++skipped) {
    if (matchesShown(shown.subspan(1), actual.subspan(skipped))) return true;
  }
  return false;
}

void runPageExamples(const std::filesystem::path& page) {
  const TempDir dir;
  for (const char* folder : {"scenarios", "golden", "docs"}) {
    std::filesystem::copy(sourceDir() / folder, dir.path() / folder, std::filesystem::copy_options::recursive);
  }
  int status = 0;
  for (const PageBlock& block : pageBlocks(page, "```console", "```")) {
    for (const ShownCommand& shown : shownCommands(block)) {
      // Each command has its own shell, so `$?` is handed on.
      const ProgramResult result = dir.shell("exec 2>&1; (exit " + std::to_string(status) + "); " + shown.command);
      status = result.exitCode;
      INFO(page.string() << ':' << block.line << "\n$ " << shown.command << "\nthe page shows:\n"
                         << pageText(shown.output) << "the command prints:\n"
                         << result.out);
      CHECK(matchesShown(shown.output, pageLines(result.out)));
      CHECK(status <= 2);
    }
  }
}

bool hasHeading(const std::filesystem::path& page, const std::string& anchor) {
  const PageLines lines = pageLines(fileText(page));
  return std::any_of(lines.begin(), lines.end(), [&](const std::string& line) {
    std::string words;
    for (const char letter : asciiLower(line)) {
      if (letter == ' ' || std::isalnum(static_cast<unsigned char>(letter)) != 0) words += letter == ' ' ? '-' : letter;
    }
    return line.starts_with('#') && words == '-' + anchor;
  });
}

TEST_CASE("an example's output must match line for line, except at an ellipsis", "[cli][docs]") {
  const PageLines actual{"a", "b", "c"};
  CHECK(matchesShown(actual, actual));
  CHECK(matchesShown(PageLines{"...", "c"}, actual));
  CHECK(matchesShown(PageLines{"a", "...", "b", "..."}, actual));
  CHECK_FALSE(matchesShown(PageLines{"a", "b"}, actual));
  CHECK_FALSE(matchesShown(PageLines{"...", "b"}, actual));
  CHECK_FALSE(matchesShown(PageLines{"a", "b", "c", "d"}, actual));
}

// This has no folder tag. The sanitized build is so slow that a command would print lines of progress.
TEST_CASE("the manual's console examples print what they show", "[docs]") {
  REQUIRE_FALSE(pageBlocks(sourceDir() / "README.md", "```console", "```").empty());
  for (const auto& page : manualPages()) runPageExamples(page);
}

TEST_CASE("a file quoted in the manual equals the shipped file", "[cli][docs]") {
  int quoted = 0;
  for (const auto& page : manualPages()) {
    for (const PageBlock& block : pageBlocks(page, "<!-- file: ", "```")) {
      INFO(page.string() << ':' << block.line);
      REQUIRE((!block.body.empty() && block.body.front().starts_with("```")));
      CHECK(pageText({block.body.begin() + 1, block.body.end()}) == fileText(sourceDir() / block.argument));
      ++quoted;
    }
  }
  CHECK(quoted > 0);
}

TEST_CASE("the manual's links lead to a file and a heading", "[cli][docs]") {
  int links = 0;
  for (const auto& page : manualPages()) {
    const std::string text = fileText(page);
    for (std::size_t at = text.find("]("); at != std::string::npos; at = text.find("](", at + 1), ++links) {
      const std::string link = text.substr(at + 2, text.find(')', at) - at - 2);
      const std::size_t hash = link.find('#');
      const auto target = hash == 0 ? page : page.parent_path() / link.substr(0, hash);
      INFO(page.string() << ": " << link);
      REQUIRE(std::filesystem::exists(target));
      if (hash != std::string::npos) CHECK(hasHeading(target, link.substr(hash + 1)));
    }
  }
  CHECK(links > 0);
}

TEST_CASE("generated parts of the manual equal their command's output", "[cli][docs]") {
  int generated = 0;
  for (const auto& page : manualPages()) {
    for (const PageBlock& block : pageBlocks(page, "<!-- output: ", "<!-- end -->")) {
      INFO(page.string() << ':' << block.line << ": paste in the output of " << block.argument);
      CHECK(pageText(block.body) == '\n' + runShell(block.argument, sourceDir()).out + '\n');
      ++generated;
    }
  }
  CHECK(generated > 0);
}

}  // namespace
}  // namespace feelsim::test
