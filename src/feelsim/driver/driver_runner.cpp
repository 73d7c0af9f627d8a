#include "feelsim/driver/driver_runner.hpp"

#include <algorithm>
#include <system_error>

#include "feelsim/base/number.hpp"
#include "feelsim/driver/reply.hpp"
#include "feelsim/script/input/script_builder.hpp"

namespace feelsim {
namespace {

constexpr std::size_t driverPieceBytes = 65'536;
constexpr std::chrono::seconds timeToQuit{1};

/// Whether the first frame has a key that may move the character across.
bool mayMoveAtOnce(const Script& script) {
  const auto isOfFirstFrame = [](const ScriptPress& press) { return press.frame == 0 && press.key != jumpKey; };
  return !script.scene && !script.level && std::any_of(script.presses.begin(), script.presses.end(), isOfFirstFrame);
}

/// Returns a trial of only this trial's first frame, with no key down.
Trial idleFrameOf(const Trial& trial) {
  ScriptBuilder builder;
  FrameEntry entry;
  entry.flags = trial.script->flags.front();
  builder.add(entry);
  return {std::make_shared<const Script>(builder.finish(trial.script->fps)), trial.settings};
}

}  // namespace

void GameRunner::requirePlayable(const std::string& where, const Script& script, double frames) const {
  if (script.level && !takesWorlds()) {
    throw Error(where, "a driver cannot play a scenario with a \"world\"; script the ground, or leave out --driver");
  }
  if (frames <= limits::driverFrames) return;
  throw Error(
      where, formatGrouped(frames) + " frames are above a driver's limit of 1,000,000 (1 million); shorten the script");
}

DriverRunner::DriverRunner(DriverOptions options, LineHandler print)
    : options_(std::move(options)), print_(print), log_(std::move(print)) {}

DriverRunner::~DriverRunner() {
  if (!process_) return;
  try {
    unwritten_.clear();
    outgoing_.clear();
    process_->closeInput();
    drain(toLog_);
  } catch (const std::exception&) {
    // Every reply is in, and the process is about to be killed anyway.
  }
}

std::vector<Outcome> DriverRunner::runAll(const std::vector<Trial>& trials) {
  if (failure_) throw Error(options_.name, *failure_);
  for (const Trial& trial : trials) requirePlayable(options_.name, *trial.script, trial.script->frameCount());
  try {
    if (!process_ && !trials.empty()) process_.emplace(options_.command, options_.transport);
    std::vector<Outcome> outcomes = converse(trials);
    countFirstSteps(trials, outcomes);
    return outcomes;
  } catch (const std::system_error& error) {
    fail("cannot start or reach the driver: " + error.code().message() + "; check the command and the system's limits");
  } catch (const std::runtime_error& error) {
    fail(error.what());
  }
}

void DriverRunner::restart() {
  process_.reset();
  failure_.reset();
  unwritten_.clear();
  outgoing_.clear();
  asked_ = answered_ = 0;
}

/// Corrects each distance to include the first frame's step. A reply has only the places after each frame, and a driver
/// may start anywhere, so the driver is asked where the character stands without that frame's keys.
void DriverRunner::countFirstSteps(const std::vector<Trial>& trials, std::vector<Outcome>& outcomes) {
  std::vector<Trial> idle;
  std::vector<Outcome*> moved;
  for (std::size_t i = 0; i < trials.size(); ++i) {
    const std::vector<BodySample>& bodies = outcomes[i].bodies;
    if (bodies.empty() || bodies.front().position.x == 0 || !mayMoveAtOnce(*trials[i].script)) continue;
    idle.push_back(idleFrameOf(trials[i]));
    moved.push_back(&outcomes[i]);
  }
  const std::vector<Outcome> starts = converse(idle);
  for (std::size_t i = 0; i < starts.size(); ++i) {
    std::optional<BodyMetrics>& metrics = moved[i]->metrics.body;
    if (metrics && !starts[i].bodies.empty())
      metrics->distance = moved[i]->bodies.back().position.x - starts[i].bodies.front().position.x;
  }
}

std::vector<Outcome> DriverRunner::converse(const std::vector<Trial>& trials) {
  std::vector<Outcome> outcomes;
  outcomes.reserve(trials.size());
  Time::time_point waitingSince = Time::now();
  progressShownAt_ = waitingSince;
  const LineHandler takeReply = [&](std::string_view line) {
    const Trial& trial = trials[std::min(outcomes.size(), trials.size() - 1)];
    if (const double before = reached_; takeProgress(line, trial)) {
      if (reached_ > before) waitingSince = Time::now();
      return;
    }
    std::optional<Outcome> outcome;
    try {
      outcome = readReply(line, answered_ + 1, trial);
      if (outcome && answered_ == asked_) throw BadValue("the driver sent a reply too many; answer each request once");
    } catch (const std::runtime_error&) {
      log_.remember(line);
      throw;
    }
    if (!outcome) return log_.add(line);
    log_.forgetError();
    for (const std::string& warning : outcome->about.warnings) {
      if (warned_.size() < 100 && warned_.insert(warning).second) print_(options_.name + ": warning: " + warning);
    }
    outcomes.push_back(std::move(*outcome));
    ++answered_;
    reached_ = 0;
    progressShownAt_ = waitingSince = Time::now();
  };
  for (std::size_t begun = 0; outcomes.size() < trials.size();) {
    for (; begun < trials.size() && unwritten_.size() < 64; ++begun)
      unwritten_.emplace_back(++asked_, trials[begun], options_.isOwn);
    fillOutgoing();
    exchange(std::chrono::milliseconds(20), takeReply);
    if (outcomes.size() == trials.size()) break;
    if (process_->hasClosedReplies() || process_->ending()) {
      drain(takeReply);
      if (outcomes.size() < trials.size()) throw BadValue(describeEnd());
    } else if (Time::now() - waitingSince > std::chrono::duration<double>(options_.timeout)) {
      throw BadValue(describeSilence());
    }
  }
  return outcomes;
}

/// Handles the line if it reports progress, and returns whether it did.
bool DriverRunner::takeProgress(std::string_view line, const Trial& trial) {
  const std::optional<double> frame = trial.script->scene ? readProgress(line) : std::nullopt;
  if (!frame) return false;
  reached_ = std::clamp(*frame, reached_, static_cast<double>(trial.script->frameCount()));
  if (options_.progress && Time::now() - progressShownAt_ > std::chrono::seconds(5)) {
    options_.progress(options_.name + ": at frame " + formatGrouped(reached_) + " of " +
                      formatGrouped(trial.script->frameCount()));
    progressShownAt_ = Time::now();
  }
  return true;
}

void DriverRunner::fillOutgoing() {
  while (!unwritten_.empty() && outgoing_.size() < driverPieceBytes) {
    if (unwritten_.front().fill(outgoing_, driverPieceBytes)) unwritten_.pop_front();
  }
}

/// Sends and receives once, and returns whether any bytes moved.
bool DriverRunner::exchange(std::chrono::milliseconds patience, const LineHandler& takeReply) {
  const Traffic traffic = process_->exchange(outgoing_, patience);
  outgoing_.erase(0, traffic.sent);
  logLines_.add(traffic.log, toLog_);
  replyLines_.add(traffic.replies, takeReply);
  const std::string& line = replyLines_.unfinished();
  if (line.size() > driverPieceBytes && !mayBeReply(line)) replyLines_.flush(toLog_);
  if (line.size() > limits::replyBytes) {
    throw BadValue("a line of the driver's is above the limit of 64 MiB; end each reply with a line break");
  }
  return traffic.sent > 0 || !traffic.replies.empty() || !traffic.log.empty();
}

/// Reads the remaining output of a driver that is ending.
void DriverRunner::drain(const LineHandler& takeReply) {
  for (const Time::time_point end = Time::now() + timeToQuit; Time::now() < end;) {
    const bool hadEnded = process_->ending().has_value();
    if (!exchange(std::chrono::milliseconds(hadEnded ? 0 : 1), takeReply) && hadEnded) break;
  }
  logLines_.flush(toLog_);
  replyLines_.flush(takeReply);
}

std::string DriverRunner::describeEnd() const {
  const std::string ending = process_->ending().value_or("closed the channel for its replies");
  if (!process_->hasConnected()) {
    return "the driver " + ending + " before it connected; check that the command runs, and connects to FEELSIM_PORT";
  }
  return "the driver " + ending + " before it answered request " + std::to_string(answered_ + 1) +
         (answered_ == 0 ? "; check that the command runs, and answers each line of its input"
                         : "; it must keep answering until its input ends");
}

std::string DriverRunner::describeSilence() const {
  const std::string within = " within " + formatNumber(options_.timeout) + " s; ";
  if (!process_->hasConnected()) {
    return "the driver did not connect" + within + "connect to 127.0.0.1 at FEELSIM_PORT, or raise --timeout";
  }
  if (options_.isOwn) return "the game did not get on" + within + "look for a script that hangs, or raise --timeout";
  return "the driver did not answer request " + std::to_string(answered_ + 1) + within +
         "give each reply a line of its own and flush it, or raise --timeout";
}

void DriverRunner::fail(const std::string& problem) {
  process_.reset();
  logLines_.flush(toLog_);
  replyLines_.flush([&](std::string_view line) { log_.remember(line); });
  // If the driver refused one of the user's values, its last output would add nothing.
  failure_ = blamesUser(problem) ? problem : problem + log_.lastLines();
  throw Error(options_.name, *failure_);
}

}  // namespace feelsim
