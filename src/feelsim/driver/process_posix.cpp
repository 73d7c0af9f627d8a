#ifndef _WIN32
#include <arpa/inet.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <mutex>
#include <system_error>
#include <utility>
#include <vector>

#include "feelsim/driver/process.hpp"

extern char** environ;  // NOLINT(readability-redundant-declaration): only glibc declares it.

namespace feelsim {
namespace {

std::array<std::atomic<pid_t>, 16> runningGroups;

void swapRunningGroup(pid_t before, pid_t after) {
  for (std::atomic<pid_t>& slot : runningGroups) {
    if (pid_t expected = before; slot.compare_exchange_strong(expected, after)) return;
  }
}

int orThrow(int result) {
  if (result < 0) throw std::system_error(errno, std::generic_category());
  return result;
}

bool shouldRetry() { return errno == EAGAIN || errno == EINTR; }

class Descriptor {
 public:
  Descriptor() = default;

  /// Takes over `raw`. Child processes do not inherit it, and it never takes the number of a closed standard stream.
  explicit Descriptor(int raw) : number_(orThrow(fcntl(orThrow(raw), F_DUPFD_CLOEXEC, 3))) { ::close(raw); }
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() { close(); }

  int number() const { return number_; }
  bool isOpen() const { return number_ >= 0; }
  void neverBlock() const { orThrow(fcntl(number_, F_SETFL, O_NONBLOCK)); }

  void close() {
    if (isOpen()) ::close(std::exchange(number_, -1));
  }

  /// Reads what `poll` has announced. Closes at the end of the stream.
  std::string readReady() {
    std::array<char, 65'536> bytes;
    const ssize_t count = read(number_, bytes.data(), bytes.size());
    if (count > 0) return {bytes.data(), static_cast<std::size_t>(count)};
    if (count == 0 || !shouldRetry()) close();
    return {};
  }

 private:
  int number_ = -1;
};

/// Returns the read end and the write end of a new pipe.
std::pair<Descriptor, Descriptor> openPipe() {
  std::array<int, 2> ends{};
  orThrow(pipe(ends.data()));
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

/// Listens on a free loopback port, and returns its number.
int listenOnLoopback(const Descriptor& listener) {
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  socklen_t size = sizeof address;
  orThrow(bind(listener.number(), reinterpret_cast<sockaddr*>(&address), size));
  orThrow(listen(listener.number(), 1));
  orThrow(getsockname(listener.number(), reinterpret_cast<sockaddr*>(&address), &size));
  listener.neverBlock();
  return ntohs(address.sin_port);
}

/// Starts the shell in `group`, or in a process group of its own, so that one signal reaches everything that it starts.
pid_t spawnShell(std::string command, const std::array<int, 3>& streams, std::optional<int> port, pid_t group = 0) {
  const std::string portPrefix = std::string(portVariable) + '=';
  std::string portEntry = portPrefix + std::to_string(port.value_or(0));
  std::vector<char*> environment;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (!std::string_view(*entry).starts_with(portPrefix)) environment.push_back(*entry);
  }
  if (port) environment.push_back(portEntry.data());
  environment.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  int target = 0;
  for (const int stream : streams) posix_spawn_file_actions_adddup2(&actions, stream, target++);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  posix_spawnattr_setpgroup(&attributes, group);

  std::string shell = "sh";
  std::string option = "-c";
  const std::array<char*, 4> words{shell.data(), option.data(), command.data(), nullptr};
  pid_t child = 0;
  const int failure = posix_spawn(&child, "/bin/sh", &actions, &attributes, words.data(), environment.data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (failure != 0) throw std::system_error(failure, std::generic_category());
  return child;
}

}  // namespace

struct DriverProcess::System {
  Transport transport = Transport::pipe;
  pid_t child = 0;
  /// A shell that kills the group once `lifeline` closes, which happens however this program ends.
  pid_t watchdog = 0;
  Descriptor lifeline;
  Descriptor childInput;  ///< Kept open here too, so that a write to a dead driver raises no SIGPIPE.
  Descriptor listener;
  Descriptor requests;
  Descriptor replies;
  Descriptor log;

  void acceptDriver() {
    const int connection = accept(listener.number(), nullptr, nullptr);
    if (connection < 0 && (shouldRetry() || errno == ECONNABORTED)) return;
    replies = Descriptor(connection);
    replies.neverBlock();
    const int on = 1;
    setsockopt(replies.number(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    requests = Descriptor(dup(replies.number()));
    listener.close();
  }

  std::size_t sendReady(std::string_view text) {
    const ssize_t count = transport == Transport::tcp ? send(requests.number(), text.data(), text.size(), MSG_NOSIGNAL)
                                                      : write(requests.number(), text.data(), text.size());
    if (count >= 0) return static_cast<std::size_t>(count);
    if (!shouldRetry()) requests.close();
    return 0;
  }
};

DriverProcess::DriverProcess(const std::string& command, Transport transport) : system_(std::make_unique<System>()) {
  // A new descriptor can be inherited for a moment, so two threads must not start drivers at once.
  static std::mutex starting;
  const std::scoped_lock turn(starting);
  System& own = *system_;
  own.transport = transport;
  Descriptor childOutput;
  Descriptor childErrors;
  std::optional<int> port;
  std::tie(own.log, childErrors) = openPipe();
  if (transport == Transport::tcp) {
    own.listener = Descriptor(socket(AF_INET, SOCK_STREAM, 0));
    port = listenOnLoopback(own.listener);
    own.childInput = Descriptor(open("/dev/null", O_RDONLY));
    childOutput = Descriptor(dup(childErrors.number()));
  } else {
    std::tie(own.childInput, own.requests) = openPipe();
    std::tie(own.replies, childOutput) = openPipe();
    own.requests.neverBlock();
  }
  own.child = spawnShell(command, {own.childInput.number(), childOutput.number(), childErrors.number()}, port);
  swapRunningGroup(0, own.child);
  try {
    Descriptor watched;
    std::tie(watched, own.lifeline) = openPipe();
    const Descriptor nowhere(open("/dev/null", O_WRONLY));
    own.watchdog = spawnShell("read -r line; kill -s KILL 0", {watched.number(), nowhere.number(), nowhere.number()},
                              {}, own.child);
  } catch (const std::system_error&) {
    // Some systems let nothing join the group of a driver that has already ended. Such a driver needs no watchdog.
    own.lifeline.close();
  }
}

DriverProcess::~DriverProcess() {
  kill(-system_->child, SIGKILL);
  kill(system_->child, SIGKILL);  // The child may have left its group, and the wait below must end.
  swapRunningGroup(system_->child, 0);
  for (const pid_t process : {system_->child, system_->watchdog}) {
    while (process != 0 && waitpid(process, nullptr, 0) < 0 && errno == EINTR) {
    }
  }
}

Traffic DriverProcess::exchange(std::string_view toSend, std::chrono::milliseconds patience) {
  System& own = *system_;
  std::array<pollfd, 4> watched{{{toSend.empty() ? -1 : own.requests.number(), POLLOUT, 0},
                                 {own.replies.number(), POLLIN, 0},
                                 {own.log.number(), POLLIN, 0},
                                 {own.listener.number(), POLLIN, 0}}};
  Traffic traffic;
  if (poll(watched.data(), watched.size(), static_cast<int>(patience.count())) <= 0) return traffic;
  if (watched[0].revents != 0) traffic.sent = own.sendReady(toSend);
  if (watched[1].revents != 0) traffic.replies = own.replies.readReady();
  if (watched[2].revents != 0) traffic.log = own.log.readReady();
  if (watched[3].revents != 0) own.acceptDriver();
  return traffic;
}

void DriverProcess::closeInput() {
  if (system_->transport == Transport::tcp) shutdown(system_->requests.number(), SHUT_WR);
  system_->requests.close();
}

bool DriverProcess::hasConnected() const { return !system_->listener.isOpen(); }

bool DriverProcess::hasClosedReplies() const { return hasConnected() && !system_->replies.isOpen(); }

std::optional<std::string> DriverProcess::ending() const {
  siginfo_t info{};
  // The child stays a zombie, so that no other process gets its id before the group is killed.
  if (waitid(P_PID, static_cast<id_t>(system_->child), &info, WEXITED | WNOHANG | WNOWAIT) < 0) return "exited";
  if (info.si_pid == 0) return std::nullopt;
  return (info.si_code == CLD_EXITED ? "exited with code " : "was ended by signal ") + std::to_string(info.si_status);
}

void DriverProcess::killAll() {
  for (std::atomic<pid_t>& slot : runningGroups) {
    if (const pid_t group = slot.exchange(0)) kill(-group, SIGKILL);
  }
}

}  // namespace feelsim
#endif
