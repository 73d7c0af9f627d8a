#include "support/catch.hpp"
#include "support/play.hpp"

namespace feelsim::test {

TEST_CASE("by default a key press waits for 20 frames, its own included", "[core]") {
  CHECK(Play("busy+left*19 -").actions() == "19:left");
  CHECK(Play("busy+left*20 -").fates() == "expired@20");
  CHECK(Play("busy+left*19 -", "boundary=exclusive").fates() == "expired@19");
}

TEST_CASE("a window of 0f is a game without a queue", "[core]") {
  CHECK(Play("left+right busy+up -", "queue.window=0f").fates() == "fired@0 expired@1 expired@2");
}

TEST_CASE("one action fires a frame, oldest first", "[core]") {
  CHECK(Play("right+left up - -").trace() == "0*right*left^right 1*up^left 2^up 3");
}

TEST_CASE("priority order fires the first listed action that waits", "[core]") {
  const std::string frames = "busy+left busy+right busy+up -*3";
  CHECK(Play(frames, "queue.actions=up,left,right").actions() == "3:left 4:right 5:up");
  CHECK(Play(frames, "queue.actions=up,left,right queue.order=priority").actions() == "3:up 4:left 5:right");
  CHECK(Play("busy+up busy+up -*2", "queue.actions=up queue.order=priority").fates() == "fired@2 fired@3");
}

TEST_CASE("consume all drops the other presses of the key that fired", "[core]") {
  CHECK(Play("left+right+left -*2").fates() == "fired@0 fired@1 fired@2");
  const Play play("left+right+left -*2", "queue.consume=all");
  CHECK(play.fates() == "fired@0 fired@1 dropped@0");
  CHECK(play.outcome.presses[2].report.cause == DropCause::consumed);
}

TEST_CASE("an action keeps the character busy until its age has reached queue.busy", "[core]") {
  const std::string busy = GENERATE("queue.busy=3f", "queue.busy=50ms", "queue.busy=3f boundary=exclusive");
  CHECK(Play("left+right -*5", busy).actions() == "0:left 3:right");
  CHECK(Play("grounded+left grounded+jump grounded*4", busy).jumps() == "3:ground");
}

TEST_CASE("a jump and an action can share a frame", "[core]") {
  CHECK(Play("grounded+left+jump", "queue.busy=5f").trace() == "0*^*left^left");
}

TEST_CASE("a full queue drops its oldest press or the new one", "[core]") {
  const std::string frames = "busy+a busy+b busy+c -*3";
  CHECK(Play(frames, "queue.capacity=2").fates() == "dropped@2 fired@3 fired@4");
  const Play play(frames, "queue.capacity=2 queue.overflow=dropNewest");
  CHECK(play.fates() == "fired@3 fired@4 dropped@2");
  CHECK(play.outcome.presses[2].report.cause == DropCause::queueFull);
}

TEST_CASE("the queue holds 64 presses by default", "[core]") {
  std::string frame = "busy";
  for (int i = 0; i < 66; ++i) frame += "+a";
  const PressCounts counts = Play(frame).outcome.metrics.action;
  CHECK(counts.with(Fate::pending) == 64);
  CHECK(counts.with(Fate::dropped) == 2);
}

TEST_CASE("old presses expire before new ones join", "[core]") {
  CHECK(Play("busy+a b", "queue.window=0f queue.capacity=1 queue.overflow=dropNewest").fates() == "expired@1 fired@1");
}

TEST_CASE("an action may have its own window and busy time", "[core]") {
  Settings settings = resolveSettings(assignmentsFrom("queue.window=9f queue.busy=2f"));
  settings.actions = {{"slam", {}, Duration::frames(4)}, {"dodge", Duration::frames(1), {}}, {"poke", {}, {}}};
  CHECK(Play(scriptFrom("slam+dodge+poke+poke -*9"), settings).fates() == "fired@0 expired@2 fired@4 fired@6");
}

TEST_CASE("keys outside queue.actions are not marked or counted", "[core]") {
  const Play play("left+right -", "queue.actions=right,unused");
  CHECK(play.trace() == "0*right^right 1");
  CHECK(play.outcome.metrics.action.presses == 1);
  CHECK(Play("left", "queue.actions=unused").trace() == "0");
}

}  // namespace feelsim::test
