#include "feelsim/base/text.hpp"
#include "support/catch.hpp"
#include "support/play.hpp"
#include "support/random_script.hpp"

namespace feelsim::test {
namespace {

constexpr std::string_view usualMoves = "uppercut=6 2 3 punch,fireball=2 3 6 punch";

/// `moves` is "name=input,name=input".
Settings settingsWithMoves(std::string_view moves, std::string_view others = "") {
  std::vector<NamedCommand> commands;
  for (const std::string_view move : split(moves, ",")) {
    commands.push_back(parseCommandInput(split(move, "=").at(1)));
    commands.back().name = split(move, "=").at(0);
  }
  Settings settings = resolveSettings(assignmentsFrom(others));
  settings.commands = std::make_shared<const std::vector<NamedCommand>>(commands);
  return settings;
}

/// `scriptFrom`'s words, each beginning with a number-pad direction as seen facing right.
Script padScript(std::string_view frames) {
  const std::vector<std::string> keys{"_left+_down", "_down",     "_right+_down", "_left",     "-",
                                      "_right",      "_left+_up", "_up",          "_right+_up"};
  std::vector<std::string> words;
  for (const std::string_view word : split(frames, " ")) {
    words.push_back(keys.at(static_cast<std::size_t>(word[0] - '1')) + std::string(word.substr(1)));
  }
  return scriptFrom(join(words, " "));
}

std::string movesFired(std::string_view frames, std::string_view moves = usualMoves, std::string_view others = "") {
  return Play(padScript(frames), settingsWithMoves(moves, others)).actions();
}

TEST_CASE("the first command whose directions were entered in order fires", "[sim]") {
  CHECK(movesFired("2 3 6 6+punch") == "3:fireball");
  CHECK(movesFired("6 2 3 6+punch") == "3:uppercut");
  CHECK(movesFired("6 2 3 6+punch", "fireball=236 punch,uppercut=623 punch") == "3:fireball");
  CHECK(movesFired("5 3 6 6+punch") == "3:punch");
  CHECK(movesFired("2 1 3 5 6+punch") == "4:fireball");
  CHECK(movesFired("2 3+punch 6") == "1:punch");
  CHECK(movesFired("2+facing 1+facing 4+facing+punch") == "2:fireball");
  CHECK(movesFired("2+facing 3+facing 6+facing+punch") == "2:punch");
}

TEST_CASE("within runs from the latest start", "[sim]") {
  CHECK(movesFired("2 3*14 6+punch") == "15:fireball");
  CHECK(movesFired("2 3*15 6+punch") == "16:punch");
  CHECK(movesFired("2 3*14 6+punch", usualMoves, "boundary=exclusive") == "15:punch");
  CHECK(movesFired("2 3*20 2 3 6+punch") == "23:fireball");
}

TEST_CASE("a matched motion is spent for every command", "[sim]") {
  CHECK(movesFired("6 2 3 6+punch 6+punch") == "3:uppercut 4:punch");
  CHECK(movesFired("2 3 6+kick 6+punch") == "2:kick 3:fireball");
  CHECK(movesFired("6 5 6 2 3+punch", "dash=656,uppercut=623 punch") == "2:dash 4:uppercut");
}

TEST_CASE("commands outlast recovery, hit-stop and latency, but not a pause or a reset", "[sim]") {
  CHECK(movesFired("2+busy 3+busy 6+busy+punch 5+busy*15 5") == "18:fireball");
  CHECK(movesFired("5 2+frozen 3+frozen*30 6+frozen+punch 5+frozen 5") == "34:fireball");
  CHECK(movesFired("5 5+frozen+punch 2+frozen 3+frozen 6+frozen 6") == "5:punch");
  CHECK(movesFired("2+frozen 3+frozen 6+frozen+punch 5*3", usualMoves, "latency=2") == "5:fireball");
  CHECK(movesFired("2 2+paused 2 3 6+punch") == "4:punch");
  CHECK(movesFired("2 3 3+reset 6+punch") == "3:punch");
  CHECK(movesFired("2+reset 3 6+punch") == "2:fireball");
  CHECK(movesFired("2 3 3+paused 6+punch 5*3", usualMoves, "latency=3") == "6:punch");
}

TEST_CASE("a charge counts diagonals, and within runs from its end", "[sim]") {
  constexpr std::string_view boom = "boom=[4]45f 6 punch";
  CHECK(movesFired("4*20 1*25 6+punch", boom) == "45:boom");
  CHECK(movesFired("4*44 6+punch", boom) == "44:punch");
  CHECK(movesFired("4*30 5 4*30 6+punch", boom) == "61:punch");
  CHECK(movesFired("4*100 5*15 6+punch", boom) == "115:boom");
  CHECK(movesFired("4*100 5*16 6+punch", boom) == "116:punch");
  CHECK(movesFired("4*45 4+paused 4 6+punch", boom) == "47:punch");
}

TEST_CASE("buttons together wait for each other for the leeway", "[sim]") {
  constexpr std::string_view moves = "throw=punch+kick,fireball=236 punch";
  CHECK(movesFired("5+kick+punch 5*3", moves) == "0:throw");
  CHECK(movesFired("5+punch 5 5+kick 5*3", moves) == "2:throw");
  CHECK(movesFired("5+punch 5*2 5+kick 5*3", moves) == "2:punch 5:kick");
  CHECK(movesFired("2 3 6+punch 5*3", moves) == "4:fireball");
  CHECK(movesFired("5+punch 5*3", "super=236 punch+kick") == "0:punch");
  CHECK(Play(padScript("5+punch 5+paused 5+kick"), settingsWithMoves(moves)).fates() == "dropped@1 pending@2");
}

TEST_CASE("a command without a press queues and counts as one", "[sim]") {
  const Play play(padScript("6 5 6+busy 6 2+_punch 3+_punch 6+_punch 6"),
                  settingsWithMoves("dash=6 5 6,fireball=2 3 6 ]punch["));
  CHECK(play.trace() == "0 1 2 3^dash 4*punch^punch 5 6 7^fireball");
  CHECK(play.outcome.metrics.action.presses == 3);
  CHECK(play.outcome.metrics.action.fired == 3);
  CHECK(play.outcome.metrics.action.delayFrames == 1);
}

TEST_CASE("a command has its own entry in queue.actions, or else its button's", "[sim]") {
  const auto fired = [](std::string_view actions) {
    return movesFired("5+busy+punch 2+busy+kick 3+busy 6+busy+punch 5*3", usualMoves,
                      "queue.order=priority queue.actions=" + std::string(actions));
  };
  CHECK(fired("punch+kick") == "4:punch 5:fireball 6:kick");
  CHECK(fired("fireball+kick+punch") == "4:fireball 5:kick 6:punch");
  CHECK(fired("kick+down") == "4:kick 5:down 6:punch");
  Settings settings = settingsWithMoves(usualMoves);
  settings.actions = {{"punch", {}, Duration::frames(3)}};
  const Script script = padScript("2 3 6+punch 5+punch 5*5");
  CHECK(Play(script, settings).actions() == "2:fireball 5:punch");
  settings.actions->push_back({"fireball", {}, Duration::frames(5)});
  CHECK(Play(script, settings).actions() == "2:fireball 7:punch");
}

TEST_CASE("with commands, every press still meets one fate", "[sim]") {
  Random random(9);
  std::size_t matched = 0;
  for (int round = 0; round < 200; ++round) {
    Settings settings = randomSettings(random);
    settings.actions.reset();
    settings.controller.rules.queue.order = QueueOrder::fifo;
    settings.commands = settingsWithMoves("a=4 6 attack,b=6 5 6,c=4 ]attack[,d=6 attack+never").commands;
    const Play play(randomScript(random), settings);
    const std::vector<ScriptPress>& presses = play.trial.script->presses;
    auto expected = static_cast<std::int64_t>(play.outcome.commands.unpressed.size());
    for (const ScriptPress& press : presses) expected += play.trial.script->keyNames[press.key] == "attack" ? 1 : 0;
    REQUIRE(play.outcome.metrics.action.presses == expected);
    REQUIRE(play.outcome.metrics.action.fired == static_cast<std::int64_t>(play.outcome.actions.size()));
    matched += play.outcome.commands.unpressed.size();
  }
  CHECK(matched > 100);
}

TEST_CASE("a command is shadowed only if an earlier one matches whenever it does", "[sim]") {
  const auto shadows = [](std::string_view earlier, std::string_view later) {
    return alwaysShadows(parseCommandInput(earlier), parseCommandInput(later), 60);
  };
  CHECK(shadows("236 punch", "236236 punch"));
  CHECK(shadows("punch", "236 punch"));
  CHECK(shadows("6 punch", "[4]45f 6 punch"));
  CHECK(shadows("[4]30f 6 punch", "[1]45f 6 punch"));
  CHECK(shadows("kick+punch", "2 punch+kick"));
  CHECK_FALSE(shadows("623 punch", "236 punch"));
  CHECK_FALSE(shadows("236236 punch", "236 punch"));
  CHECK_FALSE(shadows("236 kick", "236 punch"));
  CHECK_FALSE(shadows("236 punch", "236 ]punch["));
  CHECK_FALSE(shadows("4 6 punch", "[4]45f 6 punch"));
  NamedCommand slower = parseCommandInput("236236 punch");
  slower.rule.motion.within = Duration::seconds(0.5);
  CHECK_FALSE(alwaysShadows(parseCommandInput("236 punch"), slower, 60));
}

TEST_CASE("malformed notation is refused", "[sim]") {
  for (const char* input : {"",
                            " ",
                            "2 0 punch",
                            "236p",
                            "2,3,6 punch",
                            "punch 6",
                            "down right punch",
                            "2 8 jump",
                            "punch+",
                            "punch+punch",
                            "a+b+c+d+e",
                            "punch+6",
                            "[4] 6 punch",
                            "[4]45 6 punch",
                            "[4]0f 6",
                            "[",
                            "6 [4]45f punch",
                            "[4]45f",
                            "]punch",
                            "][",
                            "]a+b[",
                            "12345678912345678"}) {
    CAPTURE(input);
    CHECK_THROWS_AS(parseCommandInput(input), BadValue);
  }
}

}  // namespace
}  // namespace feelsim::test
