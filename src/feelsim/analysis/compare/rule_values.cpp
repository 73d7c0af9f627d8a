#include "feelsim/analysis/compare/rule_values.hpp"

#include <cmath>

#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/script/settings/setting_value.hpp"

namespace feelsim::compare {
namespace {

class RuleReader {
 public:
  RuleReader(const Settings& settings, double rate)
      : settings_(settings), rules_(settings.controller.rules), rate_(rate) {}

  RuleValues read() && {
    readDelivery();
    readJump();
    readQueue();
    if (settings_.commands) {
      // A motion has windows of its own, which are not taken apart.
      for (const char* name : {"commands", "socd", "socdVertical", "boundary", "clock", "queue.window", "queue.busy"})
        values_.commands += textOf(settingNamed(name)) + ' ';
      for (const NamedCommand& command : *settings_.commands)
        values_.linksJump = values_.linksJump || std::count(command.buttons.begin(), command.buttons.end(), "jump") > 0;
      values_.dependsOnFrame = values_.dependsOnFrame || rules_.timing.clock == Clock::rawDouble;
    }
    return std::move(values_);
  }

 private:
  std::string textOf(const Setting& setting) const { return formatSetting(setting, setting.load(settings_)); }

  /// Writes a duration in whole frames. A window gives the last age inside it. Any other length gives its whole frames,
  /// and a "+" if part of a frame is left over.
  std::string framesOf(Duration duration, bool isWindow = false) {
    const double nearest = std::round(inSeconds(duration, rate_) * rate_);
    const Instant age{nearest / rate_, static_cast<std::uint32_t>(nearest)};
    const bool isExclusive = isWindow && rules_.timing.boundary == Boundary::exclusive;
    if (rules_.timing.clock == Clock::rawDouble && !duration.inFrames && duration.amount > 0 &&
        std::fabs(duration.amount - age.seconds) < 2e-6) {
      values_.dependsOnFrame = true;
      return formatDuration(duration) + (isExclusive ? "< " : " ");
    }
    const double excess = compareAge({}, age, duration, Clock::exact);
    const double last = std::max(0.0, excess > 0 || (excess == 0 && isExclusive) ? nearest - 1 : nearest);
    return formatNumber(last) + (isWindow || excess == 0 ? " " : "+ ");
  }

  void readDelivery() {
    values_.delivery = std::to_string(settings_.controller.latency);
    if (settings_.jitter.frames <= settings_.controller.latency) return;
    values_.delivery += ' ' + std::to_string(settings_.jitter.frames) + ' ' + std::to_string(settings_.jitter.seed);
    values_.dependsOnFrame = true;
    // No change of input overtakes another, so an action's press can hold up a jump's.
    values_.linksJump = true;
  }

  /// Reads the jump's settings. A new setting of the rules counts as the jump's until it is given another place here.
  void readJump() {
    for (const Setting& setting : settingTable()) {
      const bool isElsewhere = setting.stage == Stage::delivery || setting.name.starts_with("queue.") ||
                               isOneOf(setting.name, {"boundary", "clock"});
      const bool isIdle = (rules_.jump.wallJumps == 0 && isOneOf(setting.name, {"wallCoyote", "jumpOrder"})) ||
                          (rules_.jump.airJumps == 0 && isOneOf(setting.name, {"airJumpDelay", "jumpOrder"}));
      if (!isOfRules(setting) || isElsewhere || isIdle) continue;
      const SettingValue value = setting.load(settings_);
      const auto* duration = std::get_if<Duration>(&value);
      const bool isWindow = isOneOf(setting.name, {"buffer", "coyote", "wallCoyote"});
      values_.jump += duration != nullptr ? framesOf(*duration, isWindow) : textOf(setting) + ' ';
    }
  }

  void readQueue() {
    const QueueConfig& queue = rules_.queue;
    std::vector<NamedAction> actions = settings_.actions.value_or(std::vector<NamedAction>{{"", {}, {}}});
    if (actions.empty() && !settings_.commands) return;
    const bool isByPriority = queue.order == QueueOrder::priority && queue.capacity > 1 &&
                              (actions.size() > 1 || settings_.commands != nullptr);
    if (!isByPriority)
      std::sort(actions.begin(), actions.end(), [](const auto& a, const auto& b) { return a.key < b.key; });
    values_.turns = std::to_string(queue.capacity) + textOf(settingNamed("queue.overflow")) +
                    (isByPriority ? " priority " : " ") +
                    (queue.capacity > 1 ? textOf(settingNamed("queue.consume")) : "");
    for (const NamedAction& action : actions) {
      values_.turns += quotedPrintable(action.key);
      values_.windows[action.key] = framesOf(action.window.value_or(queue.window), true);
      values_.moves[action.key] = movesOf(action);
      if (action.repeats())
        values_.commands +=
            quotedPrintable(action.key) + framesOf(action.firstRepeat()) + framesOf(action.laterRepeats());
    }
  }

  std::string movesOf(const NamedAction& action) {
    const Duration busy = action.busy.value_or(rules_.queue.busy);
    std::string text = framesOf(busy) + framesOf(action.cooldown) + whenNames()[static_cast<std::size_t>(action.when)];
    for (const NamedCancel& cancel : action.cancels) {
      text += quotedPrintable(cancel.into) + quotedPrintable(cancel.as) + framesOf(cancel.from) +
              framesOf(cancel.to.value_or(busy));
      values_.linksJump = values_.linksJump || cancel.into == "jump";
    }
    return text;
  }

  const Settings& settings_;
  const RulesConfig& rules_;
  double rate_;
  RuleValues values_;
};

}  // namespace

RuleValues ruleValuesOf(const Settings& settings, double rate) { return RuleReader(settings, rate).read(); }

bool isOfRules(const Setting& setting) {
  const std::string& name = (setting.whole != nullptr ? *setting.whole : setting).name;
  const bool isOfOthers = name.starts_with("body.") || name.starts_with("player.") ||
                          isOneOf(name, {"dashes", "game", "socd", "socdVertical"});
  return name.starts_with("queue.") || (setting.stage != Stage::script && !isOfOthers);
}

}  // namespace feelsim::compare
