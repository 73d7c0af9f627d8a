// A small platform game that plays scenes, so that the search in a live level is tested without an engine.
#pragma once

#include <cmath>
#include <string>
#include <vector>

#include "feelsim/script/run/cursor.hpp"
#include "feelsim/script/run/runner.hpp"

namespace feelsim::test {

/// Tiles are 16 wide. `#` is ground, `S` the start, `E` the exit, `^` spikes, `c` a coin, and `k` a key that opens each
/// `G`. "up" climbs a ladder `H`. A flame `f` burns for two seconds in three. The exit is locked until all coins are
/// taken.
class ToyGame : public Runner {
 public:
  explicit ToyGame(std::vector<std::string> rows) {
    for (std::size_t row = 0; row < rows.size(); ++row) {
      for (std::size_t column = 0; column < rows[row].size(); ++column) {
        const double left = 16.0 * static_cast<double>(column);
        const double bottom = 16.0 * static_cast<double>(rows.size() - 1 - row);
        const char sign = rows[row][column];
        if (sign == 'S') start_ = {left + 8, bottom};
        if (sign == 'S' || sign == ' ') continue;
        const std::string name =
            sign == '#' ? "Ground" + std::to_string(rows.size() - 1 - row) : sign + std::to_string(tiles_.size());
        tiles_.push_back({sign, name, {left, bottom, left + 16, bottom + (sign == '^' ? 6 : 16)}});
      }
    }
  }

  double jumpSpeed = 5;  ///< A full jump is 47.5 high.
  double runSpeed = 2;
  bool saves = true;
  bool forgetsClock = false;  ///< A restored flame is always out, which a search must not be taken in by.
  std::size_t runs = 0;

  Outcome run(const Trial& trial) override {
    ++runs;
    const Script& script = *trial.script;
    const SceneQuestions& questions = trial.questions;
    State state = questions.restore ? states_[std::stoul(*questions.restore)] : State{start_};
    SceneEvents events;
    Outcome outcome;
    outcome.about.size = {8, 12};
    events.visits = {{0, script.scene->path}};
    events.keys = {"jump", "left", "right", "sprint", "oops", "up"};
    if (questions.survey) survey(events);
    HeldCursor cursor(script.heldChanges);
    for (Frame frame = 0; frame < script.frameCount(); ++frame) {
      const Keys& held = cursor.at(frame);
      const auto isDown = [&](const char* name) {
        const std::optional<Key> key = findKey(script.keyNames, name);
        return key && held.has(*key);
      };
      for (const TrailPoint& put : questions.puts) {
        if (put.frame == frame) state.feet = put.feet;
        if (put.frame == frame) state.rise = 0;
      }
      if (forgetsClock && questions.restore) state.clock = 0;
      const auto isLadder = [](const Tile* tile) { return tile->sign == 'H'; };
      if (isDown("up") && std::any_of(state.inside.begin(), state.inside.end(), isLadder)) state.rise = 1.25;
      if (frame > 0)
        move(state, isDown("jump"),
             ((isDown("right") ? 1 : 0) - (isDown("left") ? 1 : 0)) * (isDown("sprint") ? 1.6 : 1));
      if (frame > 0) touch(state, frame, events);
      const bool isInPlay = !isDown("oops") && (events.isInPlay.empty() || events.isInPlay.back());
      events.seen.push_back(isInPlay ? std::optional(state.feet) : std::nullopt);
      events.isInPlay.push_back(isInPlay);
      outcome.flags.push_back(state.stands ? flag::grounded : 0);
      const bool lands = frame > 0 && state.stands && (outcome.flags[frame - 1] & flag::grounded) == 0;
      const bool isDue =
          questions.saveEvery > 0 && (frame % questions.saveEvery == 0 || lands || frame + 1 == script.frameCount());
      if (isDue && saves) events.moments.push_back(momentOf(state, frame));
    }
    outcome.scene = std::make_shared<const SceneEvents>(std::move(events));
    return outcome;
  }

 private:
  struct Tile {
    char sign;
    std::string name;
    Box box;
  };

  struct State {
    Point feet;
    double rise = 0;
    bool stands = true;
    bool heldJump = false;
    bool hasKey = false;
    int clock = 0;
    std::string ground = {};
    std::vector<std::string> taken = {};
    std::vector<const Tile*> inside = {};
  };

  static Box bodyAt(Point feet) { return {feet.x - 4, feet.y, feet.x + 4, feet.y + 12}; }

  const Tile* solidAt(const State& state) const {
    const Box body = bodyAt(state.feet);
    for (const Tile& tile : tiles_) {
      if ((tile.sign == '#' || (tile.sign == 'G' && !state.hasKey)) && overlaps(body, tile.box)) return &tile;
    }
    return nullptr;
  }

  void move(State& state, bool holdsJump, double side) const {
    ++state.clock;
    if (holdsJump && !state.heldJump && state.stands) state.rise = jumpSpeed;
    state.heldJump = holdsJump;
    state.feet.x += side * runSpeed;
    if (const Tile* wall = side != 0 ? solidAt(state) : nullptr)
      state.feet.x = side > 0 ? wall->box.left - 4 : wall->box.right + 4;
    state.rise = std::max(state.rise - 0.25, -7.0);
    state.feet.y += state.rise;
    const Tile* hit = solidAt(state);
    state.stands = hit != nullptr && state.rise < 0;
    if (hit != nullptr) state.feet.y = state.stands ? hit->box.top : hit->box.bottom - 12;
    if (hit != nullptr) state.rise = 0;
    if (state.stands) state.ground = hit->name;
  }

  void touch(State& state, Frame frame, SceneEvents& events) const {
    const std::vector<const Tile*> before = std::exchange(state.inside, {});
    const auto coins = std::count_if(tiles_.begin(), tiles_.end(), [](const Tile& tile) { return tile.sign == 'c'; });
    for (const Tile& tile : tiles_) {
      if (!overlaps(bodyAt(state.feet), tile.box) || std::count(state.taken.begin(), state.taken.end(), tile.name) > 0)
        continue;
      state.inside.push_back(&tile);
      if (std::count(before.begin(), before.end(), &tile) == 0) events.touches.push_back({frame, tile.name});
      if (tile.sign == 'k' || tile.sign == 'c') state.taken.push_back(tile.name);
      state.hasKey = state.hasKey || tile.sign == 'k';
      if (tile.sign == 'E' && static_cast<std::ptrdiff_t>(state.taken.size()) == coins + (state.hasKey ? 1 : 0))
        events.goals.push_back(frame);
      if (tile.sign == '^' || (tile.sign == 'f' && state.clock % 180 >= 60))
        events.deaths.push_back({frame, DeathSign::hazard});
    }
  }

  SceneMoment momentOf(const State& state, Frame frame) {
    SceneMoment moment{frame,
                       std::make_shared<const std::string>(std::to_string(states_.size())),
                       {},
                       0,
                       state.stands ? state.ground : ""};
    states_.push_back(state);
    for (const Tile& tile : tiles_) {
      if (std::count(state.taken.begin(), state.taken.end(), tile.name) > 0 || (tile.sign == 'G' && state.hasKey))
        moment.facts.push_back({frame, tile.name, "exists", "false"});
    }
    return moment;
  }

  void survey(SceneEvents& events) const {
    for (const Tile& tile : tiles_) {
      const Role role = tile.sign == '#' || tile.sign == 'G' ? Role::solid : Role::empty;
      events.shapes.push_back({role, tile.name, std::string(1, tile.sign), tile.box, {}});
      if (role == Role::solid) events.shapes.back().pieces = {shapeOf(role, tile.box)};
      if (tile.sign == 'f') events.tracks.push_back({tile.name, {}});
    }
  }

  Point start_;
  std::vector<Tile> tiles_;
  std::vector<State> states_;
};

}  // namespace feelsim::test
