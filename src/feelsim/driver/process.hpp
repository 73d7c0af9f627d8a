// A driver's process and the channels to it. Everything that depends on the operating system is behind this class.
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace feelsim {

/// What carries requests and replies: the driver's standard input and output, or a socket on 127.0.0.1.
enum class Transport { pipe, tcp };

/// With `tcp`, this variable of the driver's environment has the port.
inline constexpr std::string_view portVariable = "FEELSIM_PORT";

/// What one `exchange` moved.
struct Traffic {
  std::size_t sent = 0;
  std::string replies;  ///< From the channel that replies come on.
  std::string log;      ///< From standard error, and with `tcp` from standard output too.
};

class DriverProcess {
 public:
  /// Has the shell run `command`. Throws `std::system_error`.
  DriverProcess(const std::string& command, Transport transport);

  /// Kills the command and whatever it started.
  ~DriverProcess();
  DriverProcess(const DriverProcess&) = delete;
  DriverProcess& operator=(const DriverProcess&) = delete;

  /// Waits up to `patience` for a chance to move anything, then sends what fits and reads what has come.
  Traffic exchange(std::string_view toSend, std::chrono::milliseconds patience);

  /// Tells the driver that no more requests will come.
  void closeInput();

  /// Always true with `pipe`.
  bool hasConnected() const;
  bool hasClosedReplies() const;

  /// Such as "exited with code 3", once the command has ended.
  std::optional<std::string> ending() const;

  /// Kills every driver. Safe in a signal handler.
  static void killAll();

 private:
  struct System;
  std::unique_ptr<System> system_;
};

}  // namespace feelsim
