// A Runner that asks a game's own controller, in another process.
#pragma once

#include <chrono>
#include <deque>
#include <optional>
#include <set>
#include <string>

#include "feelsim/base/error.hpp"
#include "feelsim/driver/output.hpp"
#include "feelsim/driver/process.hpp"
#include "feelsim/driver/request.hpp"
#include "feelsim/script/run/runner.hpp"

namespace feelsim {

struct DriverOptions {
  std::string command;  ///< The shell command that starts the driver.
  Transport transport = Transport::pipe;
  double timeout = 30;            ///< The seconds allowed for each reply, counted from the reply before it.
  std::string name = "--driver";  ///< What messages call the driver.
  bool takesWorlds = false;
  bool isOwn = false;  ///< The driver comes with feelsim, so a scene's equal frames are sent as one with `repeat`.
  LineHandler progress = {};  ///< Gets a line now and then while a long scene plays.
};

/// A runner that is another program, and may fail at any time.
class GameRunner : public Runner {
 public:
  Outcome run(const Trial& trial) final { return std::move(runAll({trial}).front()); }
  std::vector<Outcome> runAll(const std::vector<Trial>& trials) override = 0;

  virtual bool hasFailed() const = 0;
  virtual bool takesWorlds() const = 0;

  /// Throws `Error` at `where` unless it can play `script`, which has `frames` once it is retimed.
  void requirePlayable(const std::string& where, const Script& script, double frames) const;

  /// Returns the tick rate of the game's physics, if that is known before a run. Throws `Error`.
  virtual std::optional<double> tickRate() { return std::nullopt; }

  /// Throws `Error` if this level file was made from the game, which has changed since.
  virtual void requireCurrent(const std::string& /*levelFile*/) {}
};

/// Starts the command at the first trial and keeps it for the rest. It is not thread-safe. If the driver fails in any
/// way, it is killed, and every call from that one until `restart` throws `Error`.
class DriverRunner : public GameRunner {
 public:
  /// `print` gets each line of the game's own output, as it came.
  DriverRunner(DriverOptions options, LineHandler print);

  /// Ends the driver's input, gives it a moment to quit, and kills what is left.
  ~DriverRunner() override;
  DriverRunner(const DriverRunner&) = delete;
  DriverRunner& operator=(const DriverRunner&) = delete;

  std::vector<Outcome> runAll(const std::vector<Trial>& trials) override;
  void restart() override;

  bool hasFailed() const override { return failure_.has_value(); }
  bool takesWorlds() const override { return options_.takesWorlds; }

 private:
  using Time = std::chrono::steady_clock;

  std::vector<Outcome> converse(const std::vector<Trial>& trials);
  void countFirstSteps(const std::vector<Trial>& trials, std::vector<Outcome>& outcomes);
  bool takeProgress(std::string_view line, const Trial& trial);
  void fillOutgoing();
  bool exchange(std::chrono::milliseconds patience, const LineHandler& takeReply);
  void drain(const LineHandler& takeReply);
  std::string describeEnd() const;
  std::string describeSilence() const;
  [[noreturn]] void fail(const std::string& problem);

  DriverOptions options_;
  LineHandler print_;
  std::set<std::string> warned_;
  GameLog log_;
  LineHandler toLog_ = [this](std::string_view line) { log_.add(line); };
  std::optional<DriverProcess> process_;
  std::optional<std::string> failure_;
  std::uint64_t asked_ = 0;  ///< The number of requests begun. Their ids count from 1.
  std::uint64_t answered_ = 0;
  double reached_ = 0;  ///< The last frame that the driver reported reaching in its current request.
  Time::time_point progressShownAt_;
  std::deque<RequestWriter> unwritten_;
  std::string outgoing_;
  LineGatherer replyLines_;
  LineGatherer logLines_{longestLogLine};
};

}  // namespace feelsim
