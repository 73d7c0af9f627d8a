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

Duration parseLength(std::string_view word, std::string_view length) {
  const Duration duration = parseDuration(length);
  if (duration.amount <= 0) throw BadValue("the charge " + inQuotes(word) + " takes no time; give it at least 1f");
  return duration;
}

void parseCharge(std::string_view word, Motion& motion) {
  if (word.size() < 4 || word[1] < '0' || word[1] > '9' || word[2] != ']') {
    throw BadValue(
        inQuotes(word) +
        " is not a charge; write a direction and how long it is held, such as [4]45f, or a held button as [shield]");
  }
  const std::size_t step = motion.stepCount;
  if (step > motion.chargeCount())
    throw BadValue("the charge " + inQuotes(word) + " follows another step; put it first");
  if (step == maxCharges) throw BadValue("this is past the limit of 4 charges in a row; use fewer");
  if (word[3] == '<')
    throw BadValue("the charge " + inQuotes(word) + " has a <, which is for a button's tap; remove it");
  addMotionStep(motion, word[1]);
  (step == 0 ? motion.charge : motion.laterCharges[step - 1]) = parseLength(word, word.substr(3));
}

void addCommandButton(NamedCommand& command, std::string_view text) {
  if (text.empty()) throw BadValue("a button is missing beside a +; write buttons together as punch+kick");
  const std::string button = normalKeyName(text);
  if (button.find_first_of("[]") != std::string::npos) {
    throw BadValue(inQuotes(text) + " has a stray bracket; a charge is [4]45f, and one button's release is ]punch[");
  }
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

/// Whether the word is a button with a hold time, such as [b]12f or [b]<12f.
bool isTimedButton(std::string_view word) {
  const std::size_t close = word.find(']');
  return word.front() == '[' && close != std::string_view::npos && close > 1 && close + 1 < word.size() &&
         (word[1] < '0' || word[1] > '9');
}

void parseTimedButton(std::string_view word, NamedCommand& command) {
  const std::size_t close = word.find(']');
  const std::string_view button = word.substr(1, close - 1);
  if (button.find('+') != std::string_view::npos)
    throw BadValue(inQuotes(word) + " times several buttons; time one, and hold the rest, as in [shield] [b]12f");
  if (isDirectionName(asciiLower(button)))
    throw BadValue(inQuotes(word) + " charges a direction; write that as a digit, such as [4]45f");
  addCommandButton(command, button);
  command.rule.trigger = Trigger::hold;
  command.rule.isTap = word[close + 1] == '<';
  command.rule.heldFor = parseLength(word, word.substr(close + (command.rule.isTap ? 2 : 1)));
}

/// Only its own release may follow a timed button.
void parseTimedRelease(std::string_view word, NamedCommand& command) {
  const std::string release = ']' + command.buttons.front() + '[';
  if (asciiLower(word) != release) {
    throw BadValue(inQuotes(word) + " follows the timed button " + inQuotes(command.buttons.front()) +
                   "; end the command there, or on its release with " + printable(release));
  }
  command.rule.trigger = Trigger::release;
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

/// Whether entering `whole` is sure to enter `part` on the way.
bool containsMotion(const Motion& whole, const Motion& part, double rate) {
  if (part.stepCount == 0) return true;
  if (!isNoShorter(part.within, whole.within, rate) || part.chargeCount() > 1 || whole.chargeCount() > 1) return false;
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

/// Whether a button that is held as long as `second` asks is also held as long as `first` does.
bool coversHold(const MotionCommand& first, const MotionCommand& second, double rate) {
  if (!first.timesButton()) return true;
  const bool allowsShorter = isNoShorter(second.heldFor, first.heldFor, rate);
  const bool allowsLonger = isNoShorter(first.heldFor, second.heldFor, rate);
  if (first.trigger == Trigger::hold) return allowsShorter && allowsLonger;
  return first.isTap == second.isTap && (first.isTap ? allowsLonger : allowsShorter);
}

}  // namespace

NamedCommand parseCommandInput(std::string_view text) {
  NamedCommand command;
  command.input = text;
  command.rule.trigger = Trigger::direction;
  Motion& motion = command.rule.motion;
  for (const std::string_view word : split(text, " \t")) {
    if (word.empty()) continue;
    if (command.rule.trigger == Trigger::hold) {
      parseTimedRelease(word, command);
      continue;
    }
    if (!command.buttons.empty()) {
      throw BadValue(inQuotes(word) + " follows the button " + inQuotes(command.buttons.back()) +
                     "; put directions first, as digits, and write buttons together as punch+kick");
    }
    if (word.front() >= '0' && word.front() <= '9') {
      if (!command.holds.empty() && (word.ends_with('f') || word.ends_with('s')))
        throw BadValue(inQuotes(word) + " stands apart from its button; leave out the space, as in [b]12f");
      parseDirections(word, motion);
    } else if (isHold(word)) {
      parseHolds(word, command);
    } else if (isTimedButton(word)) {
      parseTimedButton(word, command);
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
  if (command.buttons == std::vector<std::string>{"jump"})
    throw BadValue("jump never goes through the queue, so it ends no command alone; add a button, as in jump+punch");
  if (command.rule.isTap && command.rule.trigger == Trigger::hold)
    throw BadValue("a tap is known only when it ends; add its release, as in [b]<12f ]b[");
  if (!command.buttons.empty()) return command;
  if (motion.stepCount == 0 && !command.holds.empty()) {
    throw BadValue("nothing follows the held button; add a direction or a button, as in [shield] special");
  }
  if (motion.stepCount == 0) throw BadValue(R"(the input is empty; write one such as "2 3 6 punch")");
  if (motion.stepCount == motion.chargeCount()) {
    throw BadValue("nothing follows the charge; add a direction or a button, as in [4]45f 6 punch");
  }
  return command;
}

std::vector<Duration> lengthsOf(const NamedCommand& command) {
  std::vector<Duration> lengths;
  for (std::size_t step = 0; step < command.rule.motion.chargeCount(); ++step)
    lengths.push_back(command.rule.motion.chargeOf(step));
  if (command.rule.timesButton()) lengths.push_back(command.rule.heldFor);
  return lengths;
}

std::vector<std::string> lengthNames(const NamedCommand& command) {
  std::vector<std::string> names;
  for (std::size_t step = 0; step < command.rule.motion.chargeCount(); ++step)
    names.push_back("charge" + (step == 0 ? "" : std::to_string(step + 1)));
  if (command.rule.timesButton()) names.emplace_back("hold");
  return names;
}

void setLength(NamedCommand& command, std::size_t which, Duration length) {
  std::vector<std::string> words;
  std::size_t lengths = 0;
  for (const std::string_view word : split(command.input, " \t")) {
    if (word.empty()) continue;
    const bool isIt = word.front() == '[' && !isHold(word) && lengths++ == which;
    words.push_back(isIt ? std::string(word.substr(0, word.find_last_of("]<") + 1)) + formatDuration(length)
                         : std::string(word));
  }
  command.input = join(words, " ");
  command.written["input"] = quotedPrintable(command.input);
  const MotionCommand rule = parseCommandInput(command.input).rule;
  command.rule.heldFor = rule.heldFor;
  command.rule.motion.charge = rule.motion.charge;
  command.rule.motion.laterCharges = rule.motion.laterCharges;
}

std::string commandsJson(const NamedCommands& commands) {
  std::vector<std::string> items;
  for (std::size_t i = 0; commands && i < commands->size(); ++i) {
    const std::map<std::string, std::string>& written = (*commands)[i].written;
    std::vector<std::string> members;
    for (const std::string key : {"name", "input", "within", "leeway"}) {
      if (written.contains(key)) members.push_back('"' + key + "\":" + written.at(key));
    }
    items.push_back('{' + join(members, ",") + '}');
  }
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
  if (!coversHold(first, second, rate)) return false;
  if (first.buttonCount > 1 && !isNoShorter(first.leeway, second.leeway, rate)) return false;
  // Without a button, a shorter motion can be over and spent before the longer one ends.
  if (first.trigger == Trigger::direction && first.motion.steps != second.motion.steps) return false;
  return containsMotion(second.motion, first.motion, rate);
}

}  // namespace feelsim
