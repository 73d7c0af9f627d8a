// Playing one entry: frames from its script or from the player, a cursor among them, and takes.
#pragma once

#include <optional>

#include "web/session/controls.hpp"
#include "web/session/entry.hpp"
#include "web/session/grid.hpp"
#include "web/session/history.hpp"
#include "web/session/loss.hpp"
#include "web/session/play_log.hpp"
#include "web/session/retry.hpp"
#include "web/session/take.hpp"

namespace feelsim::web {

class Session {
 public:
  /// `log` must outlive the session. Throws `Error`.
  Session(Entry entry, PlayLog& log);

  /// Replaces the page's edits; see `withEdits`. Returns warnings. Throws `Error`, and then changes nothing.
  std::vector<std::string> tune(std::string_view edits);

  /// Moves the cursor on by a frame, which the player makes if it has not been played yet. A frame that was played
  /// under other values starts a retry under the present values. Returns false at the end of a script or of a retry.
  bool advance();
  void seek(Frame frame);

  /// Puts the cursor shortly before a press: in the script, or else in a retry under the present values.
  void replayPress(PressId id);

  /// Hands control to the player, and drops the frames from the cursor on.
  void takeOver();

  /// Goes back to the script's start or, without a script, begins a new take at the level's start.
  void restart();

  /// Returns the take that the cursor is in, or the last take before it that has input. Throws `BadValue` if none has.
  SavedTake take(const std::string& title) const;

  /// Returns the take with the press of `loss`. Throws `BadValue` if no press was lost.
  SavedTake takeOfLoss(const std::string& title) const;

  /// Returns the path that the last seconds' inputs would have taken under the present settings. It is empty if they
  /// were played under those settings.
  std::vector<Point> whatIf() const;

  /// The cursor grid, after the take's actions so far.
  CursorWalk grid();

  /// How many frames are behind the cursor.
  Frame cursor() const { return cursor_; }

  /// Returns the snapshot for the frame on screen, which is the last frame behind the cursor.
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
  bool isRetunedSince(const Snapshot& snapshot) const { return snapshot.setup->values != setup_->values; }
  Frame framesInView() const { return static_cast<Frame>(4 * history_->fps()); }
  bool hasOutgrown(const Snapshot& snapshot, Point position) const;
  void retry(Frame fork, Frame shownFrom, Frame end);
  bool needsRespawn() const;
  void beginTakeIfStill();
  PlayedInput liveInput(LiveActions& actions) const;
  void noteLoss();

  Entry entry_;
  PlayLog* log_;
  KeyNames buttons_;  ///< The actions that the player can press.
  KeyNames names_;    ///< The script's keys, then the other buttons, then the commands.
  double bottom_;     ///< Below this, the body has left the level.
  std::shared_ptr<const Setup> setup_;
  std::optional<Controls> controls_;
  std::optional<History> history_;
  GridWalk grid_;
  Frame cursor_ = 0;
  bool isWatching_ = false;
  Retry retry_;  ///< The latest retry.
  bool isCut_ = true;
  std::optional<Loss> loss_;
  Frame lossKnownTo_ = 0;
};

}  // namespace feelsim::web
