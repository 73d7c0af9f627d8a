#include "feelsim/analysis/sweep/window_table.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

namespace feelsim {
namespace {

constexpr Frame neverJumps = std::numeric_limits<Frame>::max();

bool jumpArrives(const Cues& cues, const Cue& cue) {
  return std::any_of(cues.arrivals.begin() + cue.arrivalsBegin, cues.arrivals.begin() + cue.arrivalsEnd,
                     [](Press press) { return press.key == jumpKey; });
}

bool actionsTakeTime(const Settings& settings) {
  const auto takesTime = [](const NamedAction& action) { return action.busy && action.busy->amount > 0; };
  return settings.controller.rules.queue.busy.amount > 0 ||
         (settings.actions && std::any_of(settings.actions->begin(), settings.actions->end(), takesTime));
}

}  // namespace

bool WindowTable::suits(const Script& script, const Settings& settings) {
  const JumpConfig& jump = settings.controller.rules.jump;
  const bool jumpsFromWalls = jump.wallJumps != 0 && (script.flagsUsed & flag::wall) != 0;
  // Bindings may make an action of any key or stick.
  const bool mayHaveActions = script.keyNames.size() > 1 || settings.devices.bindings;
  const bool isEverBusy = (script.flagsUsed & flag::busy) != 0 || (mayHaveActions && actionsTakeTime(settings));
  return jump.airJumps == 0 && jump.takeoffGuard.amount == 0 && !jumpsFromWalls && !isEverBusy;
}

bool WindowTable::fills(const Column& column) {
  return column.group <= ColumnGroup::queue || column.name == "groundJumps";
}

WindowTable::Windows::Windows(const std::vector<Duration>& windows)
    : ranks(windows.size()), firstJump(windows.size() + 1, neverJumps) {
  std::vector<std::size_t> order(windows.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::sort(order.begin(), order.end(), [&](auto a, auto b) { return windows[a].amount < windows[b].amount; });
  for (const std::size_t place : order) {
    ranks[place] = sorted.size();
    sorted.push_back(windows[place]);
  }
}

std::size_t WindowTable::Windows::lowestHolding(Instant then, Instant now, Timing timing) const {
  const auto tooShort = [&](Duration window) { return !within(then, now, window, timing); };
  return static_cast<std::size_t>(std::partition_point(sorted.begin(), sorted.end(), tooShort) - sorted.begin());
}

WindowTable::WindowTable(const Cues& cues, const Settings& settings, const std::vector<Duration>& buffers,
                         const std::vector<Duration>& coyotes)
    : buffers_(buffers),
      coyotes_(coyotes),
      counts_((buffers.size() + 1) * (coyotes.size() + 1)),
      // One real run gives what no window changes: the presses, and all of the queue.
      metrics_(CueLoop().run(cues, settings)) {
  addPresses(cues, settings);
  sumUp();
}

void WindowTable::addPresses(const Cues& cues, const Settings& settings) {
  const RulesConfig& rules = settings.controller.rules;
  const auto noteJump = [](Windows& windows, std::size_t rank, Frame frame) {
    windows.firstJump[rank] = std::min(windows.firstJump[rank], frame);
  };
  // Where a jump fired on the last grounded frame, which leaves no coyote time. After a contact of one frame,
  // that depends on the press before, and so on back along a run of such contacts.
  std::vector<Step> groundSpent{{0, buffers_.size()}};
  const Cue* ground = nullptr;   // While no press has tried its coyote time.
  const Cue* waiting = nullptr;  // The last press in the air.
  std::size_t lowestCoyote = 0;  // From this rank on, that press is a coyote jump unless the ground was spent.
  for (const Cue& cue : cues.list) {
    const Situation& frame = cue.situation;
    if (cue.interruption != DropCause::none) waiting = nullptr;
    if (cue.interruption == DropCause::reset) ground = nullptr;
    if (!cue.running) continue;
    if (rules.jump.requireHold && !frame.jumpHeld) waiting = nullptr;
    const bool pressed = jumpArrives(cues, cue);
    if (frame.grounded) {
      if (pressed) {
        ++directJumps_;
        noteJump(buffers_, 0, cue.frame);
        groundSpent.assign(1, {0, 0});
      } else if (waiting != nullptr) {
        const std::size_t lowestBuffer = buffers_.lowestHolding(waiting->situation.now, frame.now, rules.timing);
        noteJump(buffers_, lowestBuffer, cue.frame);
        addBufferedJump(groundSpent, lowestBuffer, lowestCoyote);
      } else {
        groundSpent.assign(1, {0, buffers_.size()});
      }
      ground = &cue;
      waiting = nullptr;
    } else if (pressed) {
      lowestCoyote = ground ? coyotes_.lowestHolding(ground->situation.now, frame.now, rules.timing) : coyotes_.size();
      // Where the ground was spent, an earlier jump is the first anyway.
      noteJump(coyotes_, lowestCoyote, cue.frame);
      addCoyoteJump(groundSpent, lowestCoyote);
      ground = nullptr;
      waiting = &cue;
    }
  }
}

void WindowTable::addCoyoteJump(const std::vector<Step>& groundSpent, std::size_t lowestCoyote) {
  for (std::size_t i = 0; i < groundSpent.size(); ++i) {
    const std::size_t end = i + 1 < groundSpent.size() ? groundSpent[i + 1].coyote : coyotes_.size();
    addRectangle(&Counts::coyote, {std::max(groundSpent[i].coyote, lowestCoyote), 0}, {end, groundSpent[i].buffer});
  }
}

void WindowTable::addBufferedJump(std::vector<Step>& groundSpent, std::size_t lowestBuffer, std::size_t lowestCoyote) {
  // The press lands where the buffer holds it and it was no coyote jump. That is the new spent region.
  std::vector<Step> landed{{0, lowestBuffer}};
  for (std::size_t i = 0; i < groundSpent.size() && lowestCoyote < coyotes_.size(); ++i) {
    const Step step{std::max(groundSpent[i].coyote, lowestCoyote), groundSpent[i].buffer};
    if (step.buffer <= landed.back().buffer) continue;
    if (step.coyote == landed.back().coyote) landed.pop_back();
    landed.push_back(step);
  }
  groundSpent = std::move(landed);
  for (std::size_t i = 0; i < groundSpent.size(); ++i) {
    const std::size_t end = i + 1 < groundSpent.size() ? groundSpent[i + 1].coyote : coyotes_.size();
    addRectangle(&Counts::buffered, groundSpent[i], {end, buffers_.size()});
  }
}

void WindowTable::addRectangle(std::int32_t Counts::*count, Step from, Step to) {
  if (from.coyote >= to.coyote || from.buffer >= to.buffer) return;
  ++(cell(from.coyote, from.buffer).*count);
  --(cell(from.coyote, to.buffer).*count);
  --(cell(to.coyote, from.buffer).*count);
  ++(cell(to.coyote, to.buffer).*count);
}

void WindowTable::sumUp() {
  for (std::size_t coyote = 0; coyote < coyotes_.size(); ++coyote) {
    Counts row;
    for (std::size_t buffer = 0; buffer < buffers_.size(); ++buffer) {
      Counts& here = cell(coyote, buffer);
      row = {row.buffered + here.buffered, row.coyote + here.coyote};
      const Counts above = coyote > 0 ? cell(coyote - 1, buffer) : Counts{};
      here = {row.buffered + above.buffered, row.coyote + above.coyote};
    }
  }
  for (std::vector<Frame>* frames : {&buffers_.firstJump, &coyotes_.firstJump}) {
    std::partial_sum(frames->begin(), frames->end(), frames->begin(), [](Frame a, Frame b) { return std::min(a, b); });
  }
}

const Metrics& WindowTable::at(std::size_t buffer, std::size_t coyote) {
  const std::size_t bufferRank = buffers_.ranks[buffer];
  const std::size_t coyoteRank = coyotes_.ranks[coyote];
  const Counts counts = cell(coyoteRank, bufferRank);
  const Frame first = std::min(buffers_.firstJump[bufferRank], coyotes_.firstJump[coyoteRank]);
  metrics_.bufferedJumps = counts.buffered;
  metrics_.byKind[static_cast<std::size_t>(JumpKind::ground)] = directJumps_ + counts.buffered;
  metrics_.byKind[static_cast<std::size_t>(JumpKind::coyote)] = counts.coyote;
  metrics_.jump.fired = directJumps_ + counts.buffered + counts.coyote;
  metrics_.firedAt = first == neverJumps ? -1 : std::int64_t{first};
  return metrics_;
}

}  // namespace feelsim
