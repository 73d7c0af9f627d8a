// Playing one entry: frames from its script or from the player, a cursor among them, and takes.
#pragma once

#include <optional>

#include "web/session/controls.hpp"
#include "web/session/entry.hpp"
#include "web/session/grid.hpp"
#include "web/session/history.hpp"
#include "web/session/loss.hpp"
#include "web/session/play_log.hpp"

namespace feelsim::web {

class Session {
 public:
  /// `log` must outlive the session. Throws `Error`.
  Session(Entry entry, PlayLog& log);

  /// Replaces the page's edits; see `withEdits`. Returns warnings. Throws `Error`, and then changes nothing.
  std::vector<std::string> tune(std::string_view edits);

  /// Moves the cursor on by a frame, which the player makes if there is none yet. False at the end of a script.
  bool advance();
  void seek(Frame frame);

  /// The frames from the cursor on are the player's.
  void takeOver();

  /// Back to the level's start, or to the script's.
  void restart();

  /// The take that the cursor is in, as a scenario. Throws `BadValue` between takes.
  std::string takeFile(const std::string& title) const;

  /// Where the last seconds' inputs would have led under the present settings. Empty if they were played under those.
  std::vector<Point> whatIf() const;

  /// The cursor grid, after the take's actions so far.
  CursorWalk grid();

  /// How many frames are behind the cursor.
  Frame cursor() const { return cursor_; }

  /// Of the last of those.
  const Snapshot& shown() const { return history_->snapshotFor(cursor_ == 0 ? 0 : cursor_ - 1); }
  bool isWatching() const { return isWatching_; }
  const History& history() const { return *history_; }
  const Setup& setup() const { return *setup_; }
  const Entry& entry() const { return entry_; }
  const KeyNames& buttons() const { return buttons_; }
  Controls& controls() { return *controls_; }
  const Controls& controls() const { return *controls_; }

  /// The last press that was lost before the cursor.
  const std::optional<Loss>& loss() const { return loss_; }

 private:
  std::shared_ptr<const Setup> setupIn(std::shared_ptr<const Level> level) const;
  void playScript();
  void playLive();
  bool needsRespawn() const;
  void beginTakeIfStill();
  PlayedInput liveInput(LiveActions& actions) const;
  void noteLoss();

  Entry entry_;
  PlayLog* log_;
  KeyNames buttons_;  ///< The actions that the player can press.
  KeyNames names_;    ///< The script's, then the other buttons, then the commands.
  double bottom_;     ///< Below this, the body has left the level.
  std::shared_ptr<const Setup> setup_;
  std::optional<Controls> controls_;
  std::optional<History> history_;
  GridWalk grid_;
  Frame cursor_ = 0;
  bool isWatching_ = false;
  bool isRetuned_ = false;  ///< The next new frame is the first under `setup_`.
  bool isCut_ = true;
  std::optional<Loss> loss_;
  Frame lossKnownTo_ = 0;
};

}  // namespace feelsim::web
