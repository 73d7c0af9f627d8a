#include "feelsim/script/settings/command_notation.hpp"

#include <algorithm>

#include "feelsim/base/error.hpp"
#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/script/input/key_names.hpp"

namespace feelsim {
namespace {

void addMotionStep(Motion& motion, char digit) {
  if (digit == '0') throw BadValue("0 is not a direction; use 1 to 9 as on a number pad, where 5 is neutral");
  if (motion.stepCount == maxMotionSteps) throw BadValue("the motion is past the limit of 16 directions; shorten it");
  motion.steps[motion.stepCount++] = static_cast<Direction>(digit - '0');
}

void parseDirections(std::string_view word, Motion& motion) {
  if (word.find_first_not_of("0123456789") != std::string_view::npos) {
    throw BadValue(inQuotes(word) + R"( is neither directions nor a button; put spaces between them: "2 3 6 punch")");
  }
  for (const char digit : word) addMotionStep(motion, digit);
}

void parseCharge(std::string_view word, Motion& motion) {
  if (word.size() < 4 || word[1] < '0' || word[1] > '9' || word[2] != ']') {
    throw BadValue(
        inQuotes(word) +
        " is not a charge; write a direction and how long it is held, such as [4]45f, or a held button as [shield]");
  }
  if (motion.stepCount > 0) throw BadValue("the charge " + inQuotes(word) + " follows another step; put it first");
  addMotionStep(motion, word[1]);
  motion.charge = parseDuration(word.substr(3));
  if (!motion.hasCharge()) throw BadValue("the charge " + inQuotes(word) + " takes no time; give it at least 1f");
}

void addCommandButton(NamedCommand& command, std::string_view text) {
  if (text.empty()) throw BadValue("a button is missing beside a +; write buttons together as punch+kick");
  const std::string button = normalKeyName(text);
  if (button.find_first_of("[]") != std::string::npos) {
    throw BadValue(inQuotes(text) + " has a stray bracket; a charge is [4]45f, and one button's release is ]punch[");
  }
  if (button == "jump") throw BadValue("jump never goes through the queue, so it ends no command; use another button");
  if (isDirectionName(button) || button.find_first_not_of("0123456789") == std::string::npos) {
    throw BadValue(inQuotes(text) + R"( is a direction; write it as a digit before the button: "2 3 6 punch")");
  }
  if (std::find(command.buttons.begin(), command.buttons.end(), button) != command.buttons.end()) {
    throw BadValue("the button " + inQuotes(button) + " is given twice; remove one");
  }
  if (command.buttons.size() == maxCommandButtons) throw BadValue("this is past the limit of 4 buttons; use fewer");
  command.buttons.push_back(button);
  command.rule.buttonCount = command.buttons.size();
}

void parseButtons(std::string_view word, NamedCommand& command) {
  const bool onRelease = word.size() > 2 && word.starts_with(']') && word.ends_with('[');
  command.rule.trigger = onRelease ? Trigger::release : Trigger::press;
  for (const std::string_view button : split(onRelease ? word.substr(1, word.size() - 2) : word, "+")) {
    addCommandButton(command, button);
  }
  if (onRelease && command.buttons.size() > 1) {
    throw BadValue(inQuotes(word) + " releases several buttons; name one, as in ]punch[");
  }
}

bool isHold(std::string_view word) {
  return word.size() > 2 && word.front() == '[' && word.back() == ']' && (word[1] < '0' || word[1] > '9');
}

void parseHolds(std::string_view word, NamedCommand& command) {
  for (const std::string_view text : split(word.substr(1, word.size() - 2), "+")) {
    if (text.empty() || text.find_first_of("[]") != std::string_view::npos) {
      throw BadValue(inQuotes(word) + " does not name held buttons; write [shield] special, or [shield+run] special");
    }
    if (command.holds.size() == maxCommandButtons)
      throw BadValue("this is past the limit of 4 held buttons; use fewer");
    command.holds.push_back(normalKeyName(text));
  }
  command.rule.holdCount = command.holds.size();
}

bool isNoShorter(Duration a, Duration b, double rate) {
  const auto length = [&](Duration d) { return toMicroseconds(inSeconds(d, rate)); };
  return length(a) >= length(b);
}

/// Whether entering `whole` enters `part` on the way.
bool containsMotion(const Motion& whole, const Motion& part, double rate) {
  if (part.stepCount == 0) return true;
  if (!isNoShorter(part.within, whole.within, rate)) return false;
  if (part.hasCharge() && !(whole.hasCharge() && holdsDirection(whole.steps[0], part.steps[0]) &&
                            isNoShorter(whole.charge, part.charge, rate))) {
    return false;
  }
  std::size_t found = part.hasCharge() ? 1 : 0;
  for (std::size_t step = whole.hasCharge() ? 1 : 0; step < whole.stepCount && found < part.stepCount; ++step) {
    if (whole.steps[step] == part.steps[found]) ++found;
  }
  return found == part.stepCount;
}

}  // namespace

NamedCommand parseCommandInput(std::string_view text) {
  NamedCommand command;
  command.input = text;
  command.rule.trigger = Trigger::direction;
  Motion& motion = command.rule.motion;
  for (const std::string_view word : split(text, " \t")) {
    if (word.empty()) continue;
    if (!command.buttons.empty()) {
      throw BadValue(inQuotes(word) + " follows the button " + inQuotes(command.buttons.back()) +
                     "; put directions first, as digits, and write buttons together as punch+kick");
    }
    if (word.front() >= '0' && word.front() <= '9') {
      parseDirections(word, motion);
    } else if (isHold(word)) {
      parseHolds(word, command);
    } else if (word.front() == '[') {
      parseCharge(word, motion);
    } else {
      parseButtons(word, command);
    }
  }
  for (const std::string& held : command.holds) {
    if (std::count(command.buttons.begin(), command.buttons.end(), held) == 0) continue;
    throw BadValue("the button " + inQuotes(held) + " is both held and the one that ends the command; remove one");
  }
  if (!command.buttons.empty()) return command;
  if (motion.stepCount == 0 && !command.holds.empty()) {
    throw BadValue("nothing follows the held button; add a direction or a button, as in [shield] special");
  }
  if (motion.stepCount == 0) throw BadValue(R"(the input is empty; write one such as "2 3 6 punch")");
  if (motion.hasCharge() && motion.stepCount == 1) {
    throw BadValue("nothing follows the charge; add a direction or a button, as in [4]45f 6 punch");
  }
  return command;
}

std::string commandsJson(const NamedCommands& commands) {
  std::vector<std::string> items;
  for (std::size_t i = 0; commands && i < commands->size(); ++i) items.push_back((*commands)[i].json);
  return '[' + join(items, ",") + ']';
}

bool isDirectionName(std::string_view name) {
  return name == "left" || name == "right" || name == "down" || name == "up";
}

std::string normalCommandName(std::string_view name) {
  std::string normal = normalKeyName(name);
  if (normal == "jump" || isDirectionName(normal)) {
    throw BadValue(inQuotes(normal) + " is a key with a meaning of its own; give the command another name");
  }
  return normal;
}

bool alwaysShadows(const NamedCommand& earlier, const NamedCommand& later, double rate) {
  const MotionCommand& first = earlier.rule;
  const MotionCommand& second = later.rule;
  if (first.trigger != second.trigger || !std::is_permutation(earlier.buttons.begin(), earlier.buttons.end(),
                                                              later.buttons.begin(), later.buttons.end())) {
    return false;
  }
  for (const std::string& held : earlier.holds) {
    if (std::count(later.holds.begin(), later.holds.end(), held) == 0) return false;
  }
  if (first.buttonCount > 1 && !isNoShorter(first.leeway, second.leeway, rate)) return false;
  // Without a button, a shorter motion can be over and spent before the longer one ends.
  if (first.trigger == Trigger::direction && first.motion.steps != second.motion.steps) return false;
  return containsMotion(second.motion, first.motion, rate);
}

}  // namespace feelsim
