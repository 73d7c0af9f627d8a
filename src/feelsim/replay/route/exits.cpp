#include "feelsim/replay/route/exits.hpp"

#include <algorithm>

#include "feelsim/format/json/json_text.hpp"

namespace feelsim::route {

bool endsAtTouch(const Thing& exit, const Layout& layout) {
  return exit.key == 0 &&
         std::none_of(layout.things.begin(), layout.things.end(), [](const Thing& thing) { return thing.isNeeded; });
}

std::vector<Exit> chooseExits(Layout& layout, const std::set<std::string>& kinds) {
  if (layout.endsWhenAllTaken) return {{"", layout.allTakenCondition}};
  const bool isSeen = !layout.thingsThat(Effect::endsLevel).empty();
  for (Thing& thing : layout.things) {
    if (isSeen ||
        !(kinds.contains(thing.kind) || (thing.namedAs == Role::goal && thing.isInert && thing.effect == Effect::none)))
      continue;
    thing.effect = Effect::endsLevel;
    thing.condition = jsonString(thing.node);
  }
  std::vector<Exit> exits;
  const std::vector<const Thing*> things = layout.exits();
  for (auto thing = things.begin(); thing != things.end(); ++thing) {
    const auto isSameDoor = [&](const Thing* other) { return touches(other->box, (*thing)->box); };
    if (std::none_of(things.begin(), thing, isSameDoor)) exits.push_back({(*thing)->node, (*thing)->condition, isSeen});
  }
  return exits;
}

}  // namespace feelsim::route
