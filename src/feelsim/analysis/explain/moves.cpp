#include "feelsim/analysis/explain/moves.hpp"

#include <algorithm>

#include "feelsim/base/text.hpp"

namespace feelsim {
namespace {

/// Works out what cancels, chains, cooldowns and dashes had to do with one press, as clauses and as settings to try.
class MoveReader {
 public:
  MoveReader(const RunTimeline& run, const PressFacts& press)
      : run_(run), press_(press), report_(run.outcome.press(press.id).report), key_(report_.press.key) {}

  MoveFacts read() && {
    if (!press_.arrivedOn || run_.isObserved() || press_.cause == LossCause::joined) return {};
    if (press_.fate == Fate::fired) {
      readFiring();
    } else {
      readHold();
      if (press_.metBusy) readMissedCancel();
    }
    return std::move(facts_);
  }

 private:
  std::string nameOf(Key key) const { return '`' + run_.script().keyNames[key] + '`'; }
  std::string frames(FrameSpan span) const { return counted(run_.age(span), frameWord(run_.trial)); }
  int age(FrameSpan span) const { return static_cast<int>(run_.age(span)); }
  void add(std::string clause) { facts_.clauses.push_back(std::move(clause)); }

  /// Returns the last frame on which the press could have fired.
  Frame lastChance() const {
    const bool waitsNoMore = press_.fate == Fate::pending || press_.endedOn == *press_.arrivedOn;
    return waitsNoMore ? press_.endedOn : run_.running.lastBefore(press_.endedOn).value_or(*press_.arrivedOn);
  }

  const NamedCancel& cancelOf(const MoveSpan& span) const {
    return run_.trial.settings.findAction(run_.script().keyNames[span.owner])->cancels[span.cancel];
  }
  std::string settingOf(const MoveSpan& span, const std::string& field) const {
    return "queue.actions." + run_.script().keyNames[span.owner] + '.' + field;
  }

  std::string cancelSetting(const MoveSpan& span, const char* end) const {
    const NamedAction* owner = run_.trial.settings.findAction(run_.script().keyNames[span.owner]);
    return settingOf(span, "cancel." + owner->cancelName(span.cancel) + end);
  }

  /// Returns the cancel windows that the last action before `frame` had for this key, in the order in which they
  /// opened.
  std::vector<MoveSpan> cancelWindows(Frame frame) const {
    std::vector<MoveSpan> windows;
    const std::optional<Frame> acted = run_.actions.lastBefore(frame);
    const std::vector<MoveSpan>& spans = run_.outcome.moves.spans;
    if (!acted) return windows;
    const Frame next = run_.actions.next(*acted + 1).value_or(run_.script().frameCount());
    auto span = std::partition_point(spans.begin(), spans.end(), [&](const MoveSpan& s) { return s.begin <= *acted; });
    for (; span != spans.end() && span->begin <= next; ++span) {
      if (span->kind == MoveSpanKind::cancel && span->since == *acted && span->into == key_) windows.push_back(*span);
    }
    return windows;
  }

  /// Returns the cancel window that is open on `frame`. Of several, it takes the first listed, as the rules do.
  std::optional<MoveSpan> cancelOpenOn(Frame frame) const {
    std::optional<MoveSpan> open;
    for (const MoveSpan& span : cancelWindows(frame)) {
      if (span.begin <= frame && frame < span.end && (!open || span.cancel < open->cancel)) open = span;
    }
    return open;
  }

  void readFiring() {
    const Outcome& outcome = run_.outcome;
    const Frame frame = press_.endedOn;
    const auto action = std::partition_point(outcome.actions.begin(), outcome.actions.end(),
                                             [&](const ActionEvent& event) { return event.frame < frame; });
    facts_.dropped =
        key_ == jumpKey && std::binary_search(outcome.moves.drops.begin(), outcome.moves.drops.end(), frame);
    const bool acts = press_.kind == JumpKind::none && !facts_.dropped && action != outcome.actions.end();
    if (acts && action->key != key_) facts_.firedAs = action->key;
    if (std::binary_search(outcome.moves.cancels.begin(), outcome.moves.cancels.end(), frame)) {
      if (const std::optional<MoveSpan> window = cancelOpenOn(frame)) {
        facts_.cancelled = window->owner;
        add((facts_.firedAs ? "followed " : "cancelled ") + nameOf(window->owner) + " at its age of " +
            frames({window->since, frame}));
      }
    } else {
      readMissedChain();
    }
    if (!acts || !run_.script().level || run_.script().keyNames[action->key] != "dash") return;
    const auto isEarlier = [&](const DashEvent& dash) { return dash.frame < frame; };
    const auto dash = std::partition_point(outcome.dashes.begin(), outcome.dashes.end(), isEarlier);
    facts_.failedToDash = dash == outcome.dashes.end() || dash->frame != frame;
    if (facts_.failedToDash) add("the body did not dash" + (report_.heldBy == Hold::none ? "" : ": " + dashReason()));
  }

  /// Adds a clause if the press just missed a chain's window. The press is not lost, but it starts the chain again,
  /// which the player did not mean.
  void readMissedChain() {
    for (const MoveSpan& window : cancelWindows(press_.endedOn)) {
      const double late = run_.times[press_.endedOn].seconds - run_.times[window.end - 1].seconds;
      if (cancelOf(window).as.empty() || late > 0.25 || window.end > press_.endedOn) continue;
      if (window.end > *press_.arrivedOn && report_.heldBy != Hold::none) {
        add('`' + cancelOf(window).as + "` could not fire while its window was open");
        continue;
      }
      add("the window for `" + cancelOf(window).as + "` had closed " + frames({window.end - 1, press_.endedOn}) +
          " earlier");
    }
  }

  std::string dashReason() const {
    if (report_.heldBy == Hold::groundedDash) {
      const bool hasLadders = run_.script().level && run_.script().level->has(Role::ladder);
      return std::string(hasLadders ? "on the ground or a ladder" : "on the ground") + ", and `body.groundDash` is off";
    }
    if (report_.heldBy == Hold::jumpFirst) return "a jump took that frame";
    const int dashes = run_.rules().dash.dashes;
    if (dashes == fromAirJumps) return "no air jump left for it to spend";
    return dashes == 0 ? "`dashes` is 0" : "no dash left";
  }

  void readHold() {
    switch (report_.heldBy) {
      case Hold::none: return;
      case Hold::cooldown: return readWait(MoveSpanKind::cooldown, heldAction());
      case Hold::airJumpDelay: return readWait(MoveSpanKind::airJumpDelay, jumpKey);
      case Hold::needsGround: return add(nameOf(heldAction()) + " fires only on the ground");
      case Hold::needsAir: return add(nameOf(heldAction()) + " fires only in the air");
      default: add(dashReason());
    }
    if (report_.heldBy == Hold::groundedDash) facts_.leads.push_back({"body.groundDash", 1, 1});
    if (report_.heldBy != Hold::noDashLeft) return;
    const bool isShared = run_.rules().dash.dashes == fromAirJumps;
    const int allowed = isShared ? run_.rules().jump.airJumps : run_.rules().dash.dashes;
    if (allowed < limits::jumpCount)
      facts_.leads.push_back(
          {isShared && allowed > 0 ? "airJumps" : "dashes", allowed + 1, limits::jumpCount, {}, true});
  }

  /// Returns the action that the press would have fired as.
  Key heldAction() const {
    const std::optional<MoveSpan> window = cancelOpenOn(lastChance());
    const std::optional<Key> as = window ? findKey(run_.script().keyNames, cancelOf(*window).as) : std::nullopt;
    if (as) return *as;
    return key_ == jumpKey && !cancelWindows(lastChance()).empty()
               ? findKey(run_.script().keyNames, cancelOf(cancelWindows(lastChance()).front()).name()).value_or(jumpKey)
               : press_.listedAs;
  }

  void readWait(MoveSpanKind kind, Key owner) {
    const std::vector<MoveSpan>& spans = run_.outcome.moves.spans;
    const Frame last = lastChance();
    const auto after =
        std::partition_point(spans.begin(), spans.end(), [&](const MoveSpan& s) { return s.begin <= last; });
    const auto span = std::find_if(std::make_reverse_iterator(after), spans.rend(),
                                   [&](const MoveSpan& s) { return s.kind == kind && s.owner == owner; });
    const std::string what = kind == MoveSpanKind::cooldown ? "the cooldown of " + nameOf(owner) : "`airJumpDelay`";
    if (span == spans.rend()) return add("held back by a cooldown");
    const Frame arrival = std::max(*press_.arrivedOn, span->since);
    add(span->end == run_.script().frameCount() ? what + " outlasted the script"
                                                : what + " ended " + frames({*press_.arrivedOn, span->end}) + " later");
    if (span->end <= last) return;
    facts_.leads.push_back({kind == MoveSpanKind::cooldown ? settingOf(*span, "cooldown") : "airJumpDelay",
                            age({span->since, last}), age({span->since, arrival})});
  }

  void readMissedCancel() {
    const Frame arrival = *press_.arrivedOn;
    const Frame last = lastChance();
    const std::vector<MoveSpan> windows = cancelWindows(last + 1);
    const auto next = std::find_if(windows.begin(), windows.end(), [&](const MoveSpan& s) { return s.end > arrival; });
    if (next != windows.end() && next->begin > last) {
      add("pressed " + frames({arrival, next->begin}) + " before the cancel window opened");
      const int latest = age({next->since, last});
      facts_.leads.push_back({cancelSetting(*next, ".from"), latest, latest});
    } else if (next == windows.end() && !windows.empty()) {
      const MoveSpan& closed = windows.back();
      add("pressed " + frames({closed.end - 1, arrival}) + " after the cancel window closed");
      const int needed = age({closed.since, arrival});
      facts_.leads.push_back({cancelSetting(closed, ".to"), needed, needed});
    }
  }

  const RunTimeline& run_;
  const PressFacts& press_;
  const PressReport& report_;
  Key key_;  ///< The press's key, or the command's key if the press made a command.
  MoveFacts facts_;
};

}  // namespace

MoveFacts readMoveFacts(const RunTimeline& run, const PressFacts& press) { return MoveReader(run, press).read(); }

}  // namespace feelsim
