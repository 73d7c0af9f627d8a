#include "feelsim/analysis/cues/cues.hpp"
#include "feelsim/analysis/sweep/method.hpp"
#include "feelsim/base/number.hpp"
#include "support/catch.hpp"
#include "support/play.hpp"
#include "support/random_settings.hpp"

namespace feelsim {
namespace {

/// A scenario under a grid, to measure by different methods.
struct SweptScript {
  SweptScript(Script script, const std::string& settings, const std::vector<std::string>& axes,
              const Assignments& overrides = {})
      : scenario(scenarioOf(std::move(script), settings)),
        grid(axesOf(axes), false),
        target(grid, scenario, scenario.runs.front(), overrides, warnings) {}

  static Scenario scenarioOf(Script script, const std::string& settings) {
    Scenario scenario;
    scenario.script = std::make_shared<const Script>(std::move(script));
    scenario.config = test::assignmentsFrom(settings);
    return scenario;
  }

  static std::vector<Axis> axesOf(const std::vector<std::string>& arguments) {
    Warnings unused;
    std::vector<Axis> axes;
    axes.reserve(arguments.size());
    for (const std::string& argument : arguments) axes.emplace_back(argument, "test", unused);
    return axes;
  }

  /// Every needed column of every cell, measured in batches of `batch`.
  std::vector<double> measure(SweepMethod& method, const SweepNeeds& needs, std::uint64_t batch) const {
    std::vector<double> values;
    for (std::uint64_t first = 0; first < grid.cells(); first += batch) {
      method.measure(first, std::min(batch, grid.cells() - first), [&](const CellResult& cell) {
        for (const Column* column : needs.columns) values.push_back(columnValue(*column, cell.metrics).value_or(-2));
      });
    }
    return values;
  }

  bool agreesWithPlainLoop(SweepMethod& method, const SweepNeeds& needs, std::uint64_t batch) const {
    RulesRunner rules;
    return measure(method, needs, batch) == measure(*runnerMethod(target, needs, rules), needs, grid.cells());
  }

  Warnings warnings;
  Scenario scenario;
  Grid grid;
  SweepTarget target;
};

SweepNeeds columnsUpTo(ColumnGroup last) {
  SweepNeeds needs;
  for (const Column& column : columnTable()) {
    if (column.group <= last && column.name != "lastJumpAt") needs.columns.push_back(&column);
  }
  return needs;
}

std::string pickText(test::Random& random, std::initializer_list<const char*> texts) { return random.pick(texts); }

/// Bindings under which the scripts' keys share jump and each other's actions.
Assignments randomDevices(test::Random& random) {
  Assignments config;
  if (random.chance(60)) return config;
  const BindingTable table{{{"jump", {"left"}}, {"attack", {"right", random.chance(50) ? "left" : "jump"}}}, {}};
  config.push_back({&settingNamed("bindings"), std::make_shared<const BindingTable>(table), "test"});
  return config;
}

/// Short hops with many one-frame contacts, which chain each press to the one before.
Script hoppingScript(test::Random& random) {
  std::vector<FrameEntry> frames = test::randomFrames(random, {200, true, random.chance(50), true});
  int untilGround = 0;
  for (FrameEntry& frame : frames) {
    frame.flags &= flag::stopped | flag::reset | flag::wall;
    if (untilGround-- > 0) continue;
    frame.flags |= flag::grounded;
    untilGround = random.chance(15) ? 0 : random.between(1, 9);
  }
  for (FrameEntry& frame : frames)
    frame.jump = frame.jump || ((frame.flags & flag::grounded) == 0 && random.chance(12));
  return test::scriptOf(frames);
}

std::string randomSettingsFor(test::Random& random, const Script& script) {
  // What no fast path covers is drawn less often, or few runs would be left to them.
  return test::drawSettings(random, SweptScript::scenarioOf(script, ""), [](const Setting& setting) {
    const auto& covered = cueScope().settings;
    const bool isCovered =
        setting.name.find('.') != std::string::npos || std::count(covered.begin(), covered.end(), setting.name) > 0;
    return isCovered ? 35 : 6;
  });
}

/// Long still stretches are what gets skipped.
Script stretchedScript(test::Random& random) {
  const bool actions = random.chance(50);
  std::vector<FrameEntry> frames = test::randomFrames(random, {100, actions, random.chance(50), true});
  const bool stretched = random.chance(50);
  for (FrameEntry& frame : frames) {
    if (stretched) frame.time.reset();
    if (stretched && random.chance(30)) frame.repeat = static_cast<std::size_t>(random.between(2, 12));
    for (const NamedFlag& named : namedFlags()) {
      if ((named.flag & (flag::stopped | flag::reset)) == 0 && random.chance(1) &&
          ((named.flag & cueScope().flags) != 0 || random.chance(15)))
        frame.flags |= named.flag;
    }
  }
  Script script = test::scriptOf(frames);
  if (!actions) script.keyNames.resize(1);
  return script;
}

TEST_CASE("the fastest method equals the frame-by-frame rules under any settings", "[analysis]") {
  int tables = 0;
  int skips = 0;
  for (std::uint64_t seed = 0; seed < 1'200; ++seed) {
    CAPTURE(seed);
    test::Random random(seed);
    SweepNeeds needs = columnsUpTo(ColumnGroup::extra);
    if (random.chance(10)) needs.columns.push_back(&columnNamed("lastJumpAt"));
    const Script script = random.chance(50) ? hoppingScript(random) : stretchedScript(random);
    const std::string settings = randomSettingsFor(random, script);
    const auto windows = [&] { return pickText(random, {"0f..8f:2f", "0..0.15:0.025", "0.1,0,50ms,0.05,0.2,16ms"}); };
    std::vector<std::string> axes{"buffer=" + windows(), "coyote=" + windows()};
    if (random.chance(50)) std::swap(axes[0], axes[1]);
    if (random.chance(40)) axes.pop_back();
    axes.insert(axes.begin() + random.between(0, static_cast<int>(axes.size())),
                pickText(random, {"latency=0,2", "shift=-1,1", "airJumps=0,1", "preset=celeste,naive", "jitter=0,3",
                                  "seed=1,2"}));
    const SweptScript swept(script, settings, axes, randomDevices(random));
    CAPTURE(settings, axes);
    const bool hasTable = windowTableMethod(swept.target, needs) != nullptr;
    tables += hasTable ? 1 : 0;
    skips += !hasTable && swept.target.isWithin(cueScope()) ? 1 : 0;
    REQUIRE(swept.agreesWithPlainLoop(*fastestMethod(swept.target, needs), needs,
                                      random.pick<std::uint64_t>({5, 31, 1'000})));
  }
  CHECK(tables > 200);
  CHECK(skips > 200);
}

TEST_CASE("a scope covers only what it lists", "[analysis]") {
  const auto covers = [](const char* frames, const char* settings) {
    const Scope scope{{"buffer", "body."}, flag::grounded};
    return scope.covers(test::scriptFrom(frames), resolveSettings(test::assignmentsFrom(settings)));
  };
  CHECK(covers("jump grounded", "buffer=1f body.gravity=3 airJumps=0"));
  CHECK_FALSE(covers("jump grounded", "airJumps=1"));
  CHECK_FALSE(covers("jump wall", ""));
}

TEST_CASE("the window table also serves a single window", "[analysis]") {
  const SweepNeeds needs = columnsUpTo(ColumnGroup::queue);
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    test::Random random(seed);
    const SweptScript swept(hoppingScript(random), "", {seed % 2 == 0 ? "buffer=0f..20f" : "coyote=0ms..200ms:10ms"});
    const auto method = windowTableMethod(swept.target, needs);
    REQUIRE(method);
    REQUIRE(swept.agreesWithPlainLoop(*method, needs, 100));
  }
}

TEST_CASE("the window table declines what it would get wrong", "[analysis]") {
  const auto accepts = [](const char* frames, const char* settings, const char* axis) {
    const SweptScript swept(test::scriptFrom(frames), settings, {"buffer=0f..20f", axis});
    return windowTableMethod(swept.target, columnsUpTo(ColumnGroup::extra)) != nullptr;
  };
  CHECK(accepts("jump left grounded", "wallJumps=1", "coyote=0f..2f"));
  CHECK(accepts("jump wall busy grounded", "wallJumps=1 takeoffGuard=1f", "airJumps=0,1"));
  CHECK_FALSE(accepts("jump left grounded", "", "queue.busy=0f..2f"));
  CHECK_FALSE(accepts("jump grounded", "bindings=standard", "queue.busy=0f..2f"));
  CHECK_FALSE(accepts("jump grounded", "", "coyote=1f,0.1"));
}

}  // namespace
}  // namespace feelsim
