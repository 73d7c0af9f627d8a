// Levels read from files, as text that a test can compare.
#pragma once

#include <algorithm>

#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/format/scenario/scenario_reader.hpp"
#include "support/program.hpp"

namespace feelsim::test {

inline std::string pointText(Point point) { return formatRounded(point.x, 4) + "," + formatRounded(point.y, 4); }

struct ReadRooms {
  std::vector<Scenario> rooms;
  std::string messages;

  /// `sets` are arguments of --set.
  explicit ReadRooms(const std::string& path, const std::vector<std::string>& sets = {}) {
    LevelRequest request;
    for (const std::string& set : sets) request.set(set);
    Warnings warnings;
    rooms = readScenarioOrRooms(path, warnings, {}, request);
    messages = join(warnings.take(), "\n");
  }

  const Level& level(std::size_t room = 0) const { return *rooms.at(room).script->level; }
  std::string start(std::size_t room = 0) const { return pointText(level(room).start()); }

  /// The rows from the top, with a space between them.
  std::string tiles(std::size_t room = 0) const {
    const auto columns = static_cast<std::size_t>(level(room).columns());
    std::vector<std::string> rows(static_cast<std::size_t>(level(room).rows()));
    for (std::size_t i = 0; i < level(room).tiles().size(); ++i) {
      rows[rows.size() - 1 - i / columns] += letters[static_cast<std::size_t>(level(room).tiles()[i])];
    }
    return join(rows, " ");
  }

  /// Each as its tile's letter and two corners, sorted.
  std::string shapes() const {
    std::vector<std::string> all;
    for (const Shape& shape : level().shapes()) {
      char letter = rowOf(shape.kind).tile;
      if (shape.topLeft != shape.topRight) letter = shape.topLeft < shape.topRight ? '/' : '\\';
      all.push_back(letter + pointText({shape.left, shape.bottom}) + ":" +
                    pointText({shape.right, std::max(shape.topLeft, shape.topRight)}));
    }
    std::sort(all.begin(), all.end());
    return join(all, " ");
  }

  std::string doorways(std::size_t room) const {
    std::string text;
    for (const auto& [name, box, feet] : level(room).doorways()) {
      text += name + " " + pointText({box.left, box.bottom}) + ":" + pointText({box.right, box.top}) +
              (feet ? " at " + pointText(*feet) : "") + "\n";
    }
    return text;
  }

  static constexpr std::string_view letters = ".#=XG/\\SH";
};

}  // namespace feelsim::test
