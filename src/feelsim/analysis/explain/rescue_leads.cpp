#include "feelsim/analysis/explain/rescue_leads.hpp"

#include <algorithm>

#include "feelsim/analysis/explain/moves.hpp"
#include "feelsim/sim/state.hpp"

namespace feelsim {
namespace {

/// Lists the settings that might have saved one lost press, each with a range of values to try.
class LeadFinder {
 public:
  LeadFinder(const RunTimeline& run, const PressFacts& press) : run_(run), press_(press), jump_(run.rules().jump) {}

  std::vector<RescueLead> find() && {
    if (press_.arrivedOn && press_.key == jumpKey) {
      addBuffer();
      addGraceWindows();
      addAllowances();
    } else if (press_.arrivedOn && run_.outcome.marked.has(press_.key)) {
      addQueue();
    }
    for (RescueLead& lead : readMoveFacts(run_, press_).leads) leads_.push_back(std::move(lead));
    // Don't try other delays for a repeat or a command without a press: under another latency, it may not keep its id.
    if (press_.isUnpressed) return std::move(leads_);
    const int latency = run_.trial.settings.controller.latency;
    if (latency > 0) leads_.push_back({"latency", latency - 1, 0});
    const int jitter = run_.trial.settings.jitter.frames;
    if (jitter > latency) leads_.push_back({"jitter", jitter - 1, latency});
    return std::move(leads_);
  }

  /// Finds the leads for a game's run. A game may ignore a setting, so only three values of each window are tried,
  /// which is enough however the game counts its frames.
  std::vector<RescueLead> findForGame() && {
    if (press_.key != jumpKey || run_.script().scene || run_.outcome.isAsLogged) return {};
    const auto add = [&](const char* setting, int needed) {
      if (needed > 0 && needed <= run_.script().fps) leads_.push_back({setting, needed, needed + 2});
    };
    if (press_.landing) add("buffer", age({press_.pressedOn, *press_.landing}));
    if (press_.sinceGround) add("coyote", age(*press_.sinceGround));
    return std::move(leads_);
  }

 private:
  int age(FrameSpan span) const { return static_cast<int>(run_.age(span)); }

  /// Adds a lead for a window, cut to the limit on durations.
  void addWindow(RescueLead lead) {
    lead.last = std::min(lead.last, static_cast<int>(limits::durationSeconds * run_.script().fps));
    if (run_.script().level) {
      // A longer window may fire an earlier press, and then the body meets the ground on other frames.
      const auto present = std::get<Duration>(settingNamed(lead.setting).load(run_.trial.settings));
      const double fps = run_.script().fps;
      lead.first = std::min(lead.first, static_cast<int>(inSeconds(present, fps) * fps + 1e-6) + 1);
      lead.whileLostAlike = false;
    }
    if (lead.first <= lead.last) leads_.push_back(std::move(lead));
  }

  /// Adds a lead that lets an expired press wait longer: at least until `opening`, and at most until `end`.
  void addWait(const std::string& setting, std::optional<Frame> opening, Frame end) {
    end = std::min(end, run_.interruptions.next(press_.endedOn).value_or(end));
    if (press_.fate != Fate::expired || !opening || *opening >= end) return;
    addWindow({setting, age({*press_.arrivedOn, *opening}), age({*press_.arrivedOn, end - 1}) + 1, {}, true});
  }

  /// The first frame after the press's end on which it might have fired.
  std::optional<Frame> nextOpening() const {
    const Frame never = run_.script().frameCount();
    Frame first = run_.openings.next(press_.endedOn).value_or(never);
    if (jump_.airJumps != 0) first = std::min(first, run_.groundLosses.next(press_.endedOn).value_or(never));
    const bool isTimed = press_.cause == LossCause::airJumpDelay || (run_.trial.settings.hasMoves() && press_.metBusy);
    return isTimed ? press_.endedOn : first < never ? std::optional(first) : std::nullopt;
  }

  void addBuffer() {
    const std::vector<ScriptPress>& presses = run_.script().presses;
    Frame end = run_.script().frameCount();
    for (std::size_t id = press_.id + 1; id < presses.size(); ++id) {
      if (presses[id].key != jumpKey) continue;
      const PressReport& next = run_.outcome.presses[id].report;
      if (run_.outcome.commands.isJoined(static_cast<PressId>(id))) continue;
      if (next.arrived) end = run_.frameAt(next.arrivedAt);
      break;
    }
    addWait("buffer", nextOpening(), end);
    if (press_.fate == Fate::released) leads_.push_back({"requireHold", 0, 0});
  }

  /// Adds a lead for a coyote time. It goes one frame past the contact's age, which an exclusive boundary needs.
  void addGrace(const std::string& setting, FrameSpan since, JumpKind kind) {
    if (age(since) > 0) addWindow({setting, age(since), age(since) + 1, {kind}});
  }

  void addGraceWindows() {
    if (press_.guardedGround) {
      leads_.push_back({"takeoffGuard", age(*press_.guardedGround) - 1, 0, {JumpKind::ground, JumpKind::coyote}});
    } else if (press_.sinceGround) {
      addGrace("coyote", *press_.sinceGround, JumpKind::coyote);
    }
    if (press_.sinceWall && jump_.wallJumps != 0) addGrace("wallCoyote", *press_.sinceWall, JumpKind::wall);
  }

  /// Adds a lead for more jumps of a kind, but only if the game has that kind already. A new move would be a change of
  /// design, not of tuning.
  void addAllowance(const std::string& setting, int allowed, JumpKind kind) {
    if (allowed <= 0 || allowed >= limits::jumpCount) return;
    leads_.push_back({setting, allowed + 1, limits::jumpCount, {kind}, true});
  }

  void addAllowances() {
    const auto mayReach = [&](FrameSpan span) {
      return within(run_.times[span.from], run_.times[span.to], jump_.wallCoyote, run_.rules().timing);
    };
    if (press_.sinceWall && mayReach(*press_.sinceWall)) addAllowance("wallJumps", jump_.wallJumps, JumpKind::wall);
    if (press_.couldAct && press_.cause != LossCause::airJumpDelay)
      addAllowance("airJumps", jump_.airJumps, JumpKind::air);
  }

  void addQueue() {
    const ActionWindow window = actionWindow(run_.trial, press_.listedAs);
    addWait(window.setting, run_.notHeldBack.next(press_.endedOn), run_.script().frameCount());
    const int capacity = run_.rules().queue.capacity;
    constexpr int largest = FullCapacities::queuedPresses;
    if (press_.cause == LossCause::queueFull && capacity < largest) {
      leads_.push_back({"queue.capacity", capacity + 1, largest, {}, true});
    }
    constexpr int first = static_cast<int>(QueueConsume::first);
    if (press_.cause == LossCause::consumed) leads_.push_back({"queue.consume", first, first});
  }

  const RunTimeline& run_;
  const PressFacts& press_;
  const JumpConfig& jump_;
  std::vector<RescueLead> leads_;
};

}  // namespace

std::vector<RescueLead> rescueLeads(const RunTimeline& run, const PressFacts& press) {
  if (press.fate == Fate::fired || press.cause == LossCause::joined) return {};
  return run.isObserved() ? LeadFinder(run, press).findForGame() : LeadFinder(run, press).find();
}

}  // namespace feelsim
