#include "feelsim/analysis/sweep/window_table.hpp"

#include <algorithm>
#include <numeric>

#include "feelsim/analysis/cues/jump_alone.hpp"

namespace feelsim {
namespace {

const Scope& windowTableScope() {
  static const Scope scope{
      {// The jump rule, whose states `haveSameFuture` compares.
       "buffer", "coyote", "boundary", "clock", "requireHold", "takeoffGuard", "airJumps", "wallJumps", "wallCoyote",
       // What does not touch jumps while no action takes time.
       "queue.window", "queue.order", "queue.consume", "queue.busy", "queue.capacity", "queue.overflow",
       "queue.actions",
       // What is in the cues already, or does nothing here.
       "latency", "jitter", "seed", "shift", "tickRate", "maxFrameTime", "preset", "bindings", "pressPerSource",
       "stick.", "socd", "body.", "player.", "twin."},
      flag::grounded | flag::wall | flag::busy | flag::stopped | flag::reset | flag::jumped | flag::facingLeft};
  return scope;
}

bool actionsTakeTime(const Settings& settings) {
  const auto takesTime = [](const NamedAction& action) { return action.busy && action.busy->amount > 0; };
  return settings.controller.rules.queue.busy.amount > 0 ||
         (settings.actions && std::any_of(settings.actions->begin(), settings.actions->end(), takesTime));
}

std::vector<Duration> sortedWindows(const std::vector<Duration>& windows, std::vector<Rank>& ranks) {
  std::vector<std::size_t> order(windows.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::sort(order.begin(), order.end(), [&](auto a, auto b) { return windows[a].amount < windows[b].amount; });
  std::vector<Duration> sorted;
  ranks.resize(windows.size());
  for (const std::size_t place : order) {
    ranks[place] = static_cast<Rank>(sorted.size());
    sorted.push_back(windows[place]);
  }
  return sorted;
}

/// The jump rule in every cell at once, for `walkCues`.
class TableRules {
 public:
  TableRules(const Script& script, const RulesConfig& config, std::vector<Duration> buffers,
             std::vector<Duration> coyotes, TableCounts& counts)
      : script_(&script),
        config_(config),
        buffers_(std::move(buffers)),
        coyotes_(std::move(coyotes)),
        whole_{{0, static_cast<Rank>(buffers_.size())}, {0, static_cast<Rank>(coyotes_.size())}},
        parts_{{whole_, {}}},
        counts_(&counts) {}

  bool waiting() const {
    return std::any_of(parts_.begin(), parts_.end(), [](const Part& part) { return part.state.waiting; });
  }

  bool waitsForTimer(Instant now) const {
    return std::any_of(parts_.begin(), parts_.end(),
                       [&](const Part& part) { return part.state.waiting && isGuarded(part.state, now); });
  }

  void step(Frame frame, const Situation& situation, std::span<const Press> presses) {
    const Instant now = situation.now;
    stepped_.clear();
    for (const Part& part : parts_) {
      const JumpState& state = part.state;
      const bool asksCoyote = state.hasGround && (state.waiting || !presses.empty());
      for (const RankSpan buffers : cut(buffers_, part.cells.buffers, state.waiting, state.pressedAt, now)) {
        if (buffers.empty()) continue;
        for (const RankSpan coyotes : cut(coyotes_, part.cells.coyotes, asksCoyote, state.groundAt, now)) {
          if (coyotes.empty()) continue;
          Part& next = stepped_.emplace_back(Part{{buffers, coyotes}, state});
          config_.jump.buffer = buffers_[buffers.first];
          config_.jump.coyote = coyotes_[coyotes.first];
          stepJumpPresses(config_, next.state, situation, presses, Counter{this, next.cells, frame, now});
          joinLastParts(now);
        }
      }
    }
    const auto isLikeFirst = [&](const Part& part) { return haveSameFuture(part.state, stepped_[0].state, now); };
    if (std::all_of(stepped_.begin() + 1, stepped_.end(), isLikeFirst)) {
      stepped_.resize(1);
      stepped_[0].cells = whole_;
    }
    parts_.swap(stepped_);
  }

  void interrupt(Frame frame, DropCause cause) {
    for (Part& part : parts_) interruptJump(part.state, cause, Counter{this, part.cells, frame, {}});
  }

  void finish(Frame frame) {
    for (Part& part : parts_) endJumpPress(part.state, Fate::pending, Counter{this, part.cells, frame, {}});
  }

 private:
  struct Part {
    Rectangle cells;
    JumpState state;
  };

  struct Counter {
    const TableRules* rules;
    const Rectangle& cells;
    Frame frame;
    Instant now;

    void operator()(const PressReport& ended) const {
      rules->counts_->count(cells, ended, rules->script_->presses[ended.press.id].frame, frame, now);
    }
  };

  /// The windows of `span` that are too short for the age, and the rest. All stay together if the age does not matter.
  std::array<RankSpan, 2> cut(const std::vector<Duration>& windows, RankSpan span, bool matters, Instant then,
                              Instant now) const {
    const auto tooShort = [&](Duration window) { return !within(then, now, window, config_.timing); };
    if (!matters || tooShort(windows[span.end - 1])) return {span, {}};
    const auto first = std::partition_point(windows.begin() + span.first, windows.begin() + span.end, tooShort);
    const auto rank = static_cast<Rank>(first - windows.begin());
    return {RankSpan{span.first, rank}, RankSpan{rank, span.end}};
  }

  void joinLastParts(Instant now) {
    for (; stepped_.size() > 1; stepped_.pop_back()) {
      Part& before = stepped_[stepped_.size() - 2];
      Rectangle& cells = before.cells;
      const Rectangle& last = stepped_.back().cells;
      const bool beside = cells.buffers == last.buffers && cells.coyotes.end == last.coyotes.first;
      const bool above = cells.coyotes == last.coyotes && cells.buffers.end == last.buffers.first;
      if (!(beside || above) || !haveSameFuture(before.state, stepped_.back().state, now)) return;
      cells.buffers.end = last.buffers.end;
      cells.coyotes.end = last.coyotes.end;
    }
  }

  bool isGuarded(const JumpState& state, Instant now) const {
    return takeoffGuarded(config_.jump, state, now, config_.timing);
  }

  bool hasWall(const JumpState& state, Instant now) const {
    return state.hasWall && within(state.wallAt, now, config_.jump.wallCoyote, config_.timing);
  }

  /// Moments that can no longer matter may differ.
  bool haveSameFuture(const JumpState& a, const JumpState& b, Instant now) const {
    const auto agree = [](bool inA, bool inB, Instant atA, Instant atB) {
      return inA == inB && (!inA || atA.frame == atB.frame);
    };
    return agree(a.waiting, b.waiting, a.pressedAt, b.pressedAt) &&
           agree(a.hasGround, b.hasGround, a.groundAt, b.groundAt) && a.airJumpsUsed == b.airJumpsUsed &&
           a.wallJumpsUsed == b.wallJumpsUsed && agree(hasWall(a, now), hasWall(b, now), a.wallAt, b.wallAt) &&
           agree(isGuarded(a, now), isGuarded(b, now), a.jumpedAt, b.jumpedAt);
  }

  const Script* script_;
  RulesConfig config_;
  std::vector<Duration> buffers_;
  std::vector<Duration> coyotes_;
  Rectangle whole_;
  std::vector<Part> parts_;
  std::vector<Part> stepped_;
  TableCounts* counts_;
};

/// Bindings may make an action of any key or stick.
bool mayHaveActions(const Script& script, const Settings& settings) {
  return script.keyNames.size() > 1 || settings.devices.bindings;
}

}  // namespace

bool WindowTable::suits(const Script& script, const Settings& settings) {
  return windowTableScope().covers(script, settings) &&
         !(mayHaveActions(script, settings) && actionsTakeTime(settings));
}

WindowTable::WindowTable(const Cues& cues, const Settings& settings, const std::vector<Duration>& buffers,
                         const std::vector<Duration>& coyotes)
    : counts_(static_cast<Rank>(buffers.size()), static_cast<Rank>(coyotes.size()), cues.undelivered),
      // No window changes what the queue does, so one run tells that.
      metrics_(mayHaveActions(*cues.script, settings) ? runCues(cues, settings) : cues.undelivered) {
  TableRules rules(*cues.script, settings.controller.rules, sortedWindows(buffers, bufferRanks_),
                   sortedWindows(coyotes, coyoteRanks_), counts_);
  walkCues(cues, rules);
  counts_.sumUp();
}

}  // namespace feelsim
