#include "feelsim/format/trace/trace_writer.hpp"

#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/script/input/directions.hpp"
#include "feelsim/script/run/cursor.hpp"

namespace feelsim {
namespace {

std::string labelPrefix(const FinishedRun& run) { return run.spec.label ? "[" + *run.spec.label + "] " : ""; }

void writeTokens(TextSink& out, const FinishedRun& run, const TokenStyle& style) {
  writeFrameTokens(out, *run.trial.script, run.outcome, style);
  out << "\n";
}

template <class Item, class Format>
void writeShowItems(TextSink& out, const std::vector<Item>& items, const Format& format) {
  if (items.empty()) out << " none";
  for (const Item& item : items) out << " " << format(item);
}

void writeShowLine(TextSink& out, const FinishedRun& run, Show line) {
  const Script& script = *run.trial.script;
  out << labelPrefix(run) << showNames()[static_cast<std::size_t>(line)] << ":";
  switch (line) {
    case Show::kinds:
      writeShowItems(out, run.outcome.jumps, [](const JumpEvent& jump) {
        return std::to_string(jump.frame).append("=").append(kindOfJump(jump.kind));
      });
      break;
    case Show::held:
      writeShowItems(out, run.outcome.heldChanges, [&](const HeldChange& change) {
        return std::to_string(change.frame) + (change.down ? '+' : '-') + script.keyNames[change.key];
      });
      break;
    case Show::states:
      for (std::size_t frame = 0; frame < run.outcome.bodies.size(); ++frame) {
        const Animation state = run.outcome.bodies[frame].state;
        if (frame == 0 || state != run.outcome.bodies[frame - 1].state)
          out << " " << std::to_string(frame) << "=" << nameOf(state);
      }
      break;
    case Show::path:
      if (run.outcome.bodies.empty()) {
        out << " unknown";
        break;
      }
      writeShowItems(out, run.outcome.path, [](const PathEvent& event) {
        return std::to_string(event.frame).append("=").append(nameOf(event.kind)) + '(' + formatRounded(event.at.x, 3) +
               ',' + formatRounded(event.at.y, 3) + ')';
      });
      break;
    case Show::directions:
      writeShowItems(out, directionChanges(script, run.trial.settings.socd, run.trial.settings.verticalSocd()),
                     [](const DirectionChange& change) {
                       return std::to_string(change.frame) + '=' + std::to_string(change.direction);
                     });
      break;
    case Show::cursor: {
      if (!run.outcome.metrics.known.actions) {
        out << " unknown";
        break;
      }
      const auto format = [](GridCell cell) {
        return '(' + std::to_string(cell.column) + ',' + std::to_string(cell.row) + ')';
      };
      const CursorWalk walk = walkCursor(script, run.outcome);
      writeShowItems(out, walk.path, format);
      writeShowItems(out << "; marked:", walk.marked, format);
      break;
    }
  }
  out << "\n";
}

}  // namespace

void writeTrace(TextSink& out, const FinishedRun& run, const TokenStyle& style) {
  writeTokens(out << labelPrefix(run), run, style);
  for (const Show line : run.scenario.show) writeShowLine(out, run, line);
}

void writeReportTitle(TextSink& out, const Scenario& scenario) {
  if (!scenario.title.empty()) out << "== " << printable(scenario.title) << " ==\n";
}

void writeReport(TextSink& out, const FinishedRun& run, std::string_view legend, const TokenStyle& style) {
  const Metrics& metrics = run.outcome.metrics;
  out << labelPrefix(run) << "firedAt=" << std::to_string(metrics.firedAt)
      << " jumps=" << std::to_string(metrics.jumps()) << "\n";
  writeTokens(out << labelPrefix(run) << "trace(" << printable(legend) << ") ", run, style);
}

}  // namespace feelsim
