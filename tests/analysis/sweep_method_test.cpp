#include "feelsim/analysis/sweep/method.hpp"
#include "support/catch.hpp"
#include "support/play.hpp"
#include "support/random_script.hpp"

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
        for (const Column* column : needs.columns) values.push_back(column->value(cell.metrics).value_or(-2));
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
    if (column.group <= last) needs.columns.push_back(&column);
  }
  return needs;
}

std::string pickText(test::Random& random, std::initializer_list<const char*> texts) { return random.pick(texts); }

std::string randomTiming(test::Random& random) {
  return "boundary=" + pickText(random, {"inclusive", "exclusive"}) +
         " clock=" + pickText(random, {"exact", "double"}) +
         " requireHold=" + pickText(random, {"true", "false", "false"});
}

/// Jitter, and bindings under which the scripts' keys share jump and each other's actions.
Assignments randomDevices(test::Random& random) {
  const std::string settings = "jitter=" + pickText(random, {"0", "0", "1", "5"}) +
                               " seed=" + std::to_string(random.between(0, 1'000)) +
                               " pressPerSource=" + pickText(random, {"true", "false"});
  Assignments config = test::assignmentsFrom(settings);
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

TEST_CASE("skipping idle frames changes no column", "[analysis]") {
  for (std::uint64_t seed = 0; seed < 1'500; ++seed) {
    CAPTURE(seed);
    test::Random random(seed);
    const bool interruptions = random.chance(50);
    const bool actions = random.chance(50);
    std::vector<FrameEntry> frames = test::randomFrames(random, {100, actions, interruptions, true});
    // Long still stretches are what gets skipped.
    const bool stretched = random.chance(50);
    for (FrameEntry& frame : frames) {
      if (stretched) frame.time.reset();
      if (stretched && random.chance(30)) frame.repeat = static_cast<std::size_t>(random.between(2, 12));
    }
    const std::string settings = randomTiming(random) + " coyote=" + pickText(random, {"0", "3f", "0.1"}) +
                                 " takeoffGuard=" + pickText(random, {"0", "0", "4f", "50ms"}) +
                                 " wallJumps=" + pickText(random, {"0", "1", "unlimited"}) +
                                 " wallCoyote=" + pickText(random, {"0", "4f"}) +
                                 " queue.busy=" + pickText(random, {"0", "3f", "0.1"}) +
                                 " queue.window=" + pickText(random, {"0f", "5f", "0.3"}) +
                                 " queue.capacity=" + pickText(random, {"1", "2", "64"}) +
                                 " queue.consume=" + pickText(random, {"first", "all"});
    Script script = test::scriptOf(frames);
    if (!actions) script.keyNames.resize(1);
    const std::string retiming = interruptions || random.chance(50) ? "shift=-3,0,2" : "tickRate=off,25,144";
    const SweptScript swept(script, settings, {"airJumps=0,1", "buffer=0,2f,0.12", retiming, "latency=0,3"},
                            randomDevices(random));
    REQUIRE(swept.agreesWithPlainLoop(*skippingMethod(swept.target), columnsUpTo(ColumnGroup::extra), 7));
  }
}

TEST_CASE("the window table equals the frame-by-frame rules", "[analysis]") {
  SweepNeeds needs = columnsUpTo(ColumnGroup::queue);
  needs.columns.push_back(&columnNamed("groundJumps"));
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    CAPTURE(seed);
    test::Random random(seed);
    const auto windows = [&] { return pickText(random, {"0f..8f", "0..0.15:0.025", "0.1,0,50ms,0.05,0.2,16ms"}); };
    std::vector<std::string> axes{"buffer=" + windows(), "coyote=" + windows()};
    if (random.chance(50)) std::swap(axes[0], axes[1]);
    axes.insert(axes.begin() + random.between(0, 2),
                pickText(random, {"latency=0,2", "shift=-1,1", "preset=celeste,naive", "jitter=0,3", "seed=1,2"}));
    const Assignments devices = randomDevices(random);
    const SweptScript swept(hoppingScript(random), randomTiming(random) + " wallJumps=0", axes, devices);
    const auto method = windowTableMethod(swept.target, needs);
    REQUIRE(method);
    REQUIRE(swept.agreesWithPlainLoop(*method, needs, random.pick<std::uint64_t>({5, 31, 1'000})));
  }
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
  const auto accepts = [](const char* frames, const char* settings, const char* axis,
                          ColumnGroup columns = ColumnGroup::queue) {
    const SweptScript swept(test::scriptFrom(frames), settings, {"buffer=0f..20f", axis});
    return windowTableMethod(swept.target, columnsUpTo(columns)) != nullptr;
  };
  CHECK(accepts("jump left grounded", "wallJumps=1", "coyote=0f..2f"));
  CHECK_FALSE(accepts("jump wall grounded", "wallJumps=1", "coyote=0f..2f"));
  CHECK_FALSE(accepts("jump busy grounded", "", "coyote=0f..2f"));
  CHECK_FALSE(accepts("jump left grounded", "", "queue.busy=0f..2f"));
  CHECK_FALSE(accepts("jump grounded", "bindings=standard", "queue.busy=0f..2f"));
  CHECK_FALSE(accepts("jump grounded", "", "airJumps=0,1,0"));
  CHECK_FALSE(accepts("jump grounded", "takeoffGuard=1f", "coyote=0f..2f"));
  CHECK_FALSE(accepts("jump grounded", "", "coyote=1f,0.1"));
  CHECK_FALSE(accepts("jump grounded", "", "coyote=0f..2f", ColumnGroup::extra));
}

}  // namespace
}  // namespace feelsim
