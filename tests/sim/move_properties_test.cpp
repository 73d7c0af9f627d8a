// Random move lists under random scripts, judged by a plain reading of the manual.
#include <map>

#include "feelsim/script/input/retime.hpp"
#include "feelsim/script/run/compile.hpp"
#include "feelsim/script/run/feed.hpp"
#include "feelsim/sim/step.hpp"
#include "support/catch.hpp"
#include "support/play.hpp"
#include "support/random_script.hpp"

namespace feelsim::test {
namespace {

Duration someFrames(Random& random, int most) {
  return Duration::frames(static_cast<std::uint32_t>(random.between(0, most)));
}

Settings randomMoves(Random& random) {
  Settings settings = randomSettings(random);
  JumpConfig& jump = settings.controller.rules.jump;
  jump.holdToRepeat = random.chance(20);
  jump.airJumpDelay = someFrames(random, 6);
  settings.actions.emplace();
  for (const char* key : {"left", "right", "attack", "follow"}) {
    NamedAction action{key, someFrames(random, 12), someFrames(random, 10), someFrames(random, random.pick({0, 20})),
                       random.pick({When::anywhere, When::anywhere, When::ground, When::air})};
    for (int count = random.between(0, 3); count > 0; --count) {
      NamedCancel cancel{random.pick({"jump", "left", "right", "attack"}), someFrames(random, 6)};
      if (random.chance(60))
        cancel.to = Duration::frames(static_cast<std::uint32_t>(cancel.from.amount + random.between(0, 9)));
      cancel.as = random.pick({"", "", "follow", "attack"});
      action.cancels.push_back(cancel);
    }
    settings.actions->push_back(action);
  }
  return settings;
}

/// Follows a run frame by frame, with ages in running frames.
class Referee {
 public:
  explicit Referee(const Settings& settings) : settings_(&settings) {}

  void begin(FrameFlags flags) {
    flags_ = flags;
    if ((flags & flag::stopped) == 0) ++now_;
    if ((flags & flag::reset) == 0) return;
    firedAt_.clear();
    last_ = nullptr;
  }

  /// What a press of `key` would fire as on this frame, or "" if it may not. Jump's own rule is left aside.
  std::string firesAs(const std::string& key) const {
    const NamedCancel* cancel = openCancel(key);
    if ((flags_ & (flag::busy | flag::stopped)) != 0 || (isBusy() && cancel == nullptr)) return "";
    std::string name = cancel != nullptr ? cancel->name() : key;
    const NamedAction* action = settings_->findAction(name);
    if (action == nullptr) return name;
    if (firedAt_.contains(name) && now_ - firedAt_.at(name) < action->cooldown.amount) return "";
    const When place = (flags_ & flag::grounded) != 0 ? When::ground : When::air;
    return action->when == When::anywhere || action->when == place ? name : "";
  }

  bool isBusy() const { return last_ != nullptr && age() < last_->busy->amount; }

  void fire(const std::string& name) {
    if (name == "jump" && !isBusy()) return;
    last_ = settings_->findAction(name);
    firedAt_[name] = now_;
  }

 private:
  int age() const { return now_ - firedAt_.at(last_->key); }

  const NamedCancel* openCancel(const std::string& key) const {
    for (std::size_t i = 0; last_ != nullptr && i < last_->cancels.size(); ++i) {
      const NamedCancel& cancel = last_->cancels[i];
      if (cancel.into == key && age() >= cancel.from.amount && age() <= cancel.to.value_or(*last_->busy).amount)
        return &cancel;
    }
    return nullptr;
  }

  const Settings* settings_;
  const NamedAction* last_ = nullptr;
  std::map<std::string, int> firedAt_;
  FrameFlags flags_ = 0;
  int now_ = 0;
};

struct Fates : IgnoreEvents {
  void pressEnded(const PressReport& report, Instant /*now*/) {
    ++counts[report.press.id];
    if (report.fate == Fate::fired) fired.push_back(report);
  }
  std::map<PressId, int> counts;
  std::vector<PressReport> fired;
};

TEST_CASE("moves fire when their cooldowns, places and windows allow, and only then", "[sim]") {
  int cancels = 0;
  int waits = 0;
  for (std::uint64_t seed = 0; seed < 1'500; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Settings settings = randomMoves(random);
    const auto script =
        retime(std::make_shared<const Script>(scriptOf(randomFrames(random, {150, true, true, true}))), settings);
    const KeyNames& names = script->keyNames;
    const SimConfig config = compile(settings, *script);
    SimState state(config);
    ScriptFeed feed(*script, *config.keys);
    Referee referee(settings);
    Fates fates;
    std::string fault;
    for (Frame frame = 0; frame < script->frameCount() && fault.empty(); ++frame) {
      const Decision decision = step(config, state, feed.at(frame), fates).decision;
      referee.begin(script->flags[frame]);
      const bool wasBusy = referee.isBusy();
      for (const PressReport& report : std::exchange(fates.fired, {})) {
        const std::string made = report.kind != JumpKind::none ? "jump" : names[decision.action];
        if (referee.firesAs(names[report.press.key]) != made) fault = made + " fired on " + std::to_string(frame);
        referee.fire(made);
      }
      if (decision.repeats && wasBusy) fault = "a held jump cut an action short on " + std::to_string(frame);
      cancels += decision.cancels ? 1 : 0;
      const auto& queue = state.controller.rules.queue;
      for (std::size_t i = 0; i < queue.size && decision.action == noAction && !decision.cancels; ++i, ++waits) {
        if (!referee.firesAs(names[queue.waiting[i].press.key]).empty())
          fault = "a press was held up on " + std::to_string(frame);
      }
    }
    REQUIRE(fault.empty());
    finish(state, fates);
    REQUIRE(fates.counts.size() == script->presses.size());
    REQUIRE(std::all_of(fates.counts.begin(), fates.counts.end(), [](const auto& count) { return count.second == 1; }));
  }
  CHECK(cancels > 2'000);
  CHECK(waits > 20'000);
}

TEST_CASE("a held button jumps on each landing, and is no press", "[sim]") {
  const auto jumps = [](const char* frames, const std::string& more = "") {
    return Play(frames, "holdToRepeat=true " + more).jumps();
  };
  CHECK(jumps("grounded+jump+_jump grounded+_jump*3 _jump grounded+_jump") == "0:ground 5:ground");
  CHECK(jumps("jump+_jump _jump*20 grounded+_jump - grounded") == "21:ground");
  CHECK(jumps("grounded+jump+_jump _jump grounded+busy+_jump grounded+_jump") == "0:ground 3:ground");
  CHECK(jumps("grounded+jump+_jump _jump grounded+_jump*3", "takeoffGuard=3f") == "0:ground 4:ground");
  const Metrics metrics = Play("jump+_jump _jump*20 grounded+_jump", "holdToRepeat=true").outcome.metrics;
  CHECK(columnValue(columnNamed("eaten"), metrics) == 1);
  CHECK(columnValue(columnNamed("jumps"), metrics) == 1);
}

TEST_CASE("a bounce takes the ground away, and reaches a tick that comes after it", "[sim]") {
  CHECK(Play("grounded grounded+bounce jump").jumps().empty());
  CHECK(Play("jump - - bounce - - jump -", "airJumps=1 tickRate=30").jumps() == "0:air 3:air");
}

}  // namespace
}  // namespace feelsim::test
