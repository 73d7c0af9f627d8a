#ifdef _WIN32
#ifndef NOMINMAX
#define NOMINMAX
#endif
// clang-format off
#include <winsock2.h>
#include <windows.h>
// clang-format on

#include <algorithm>
#include <array>
#include <system_error>
#include <tuple>
#include <utility>

#include "feelsim/driver/process.hpp"
#include "feelsim/format/file/files.hpp"

namespace feelsim {
namespace {

constexpr DWORD channelBytes = 65'536;

void require(bool succeeded) {
  if (!succeeded) throw std::system_error(static_cast<int>(GetLastError()), std::system_category());
}

struct HandleCloser {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, HandleCloser>;

/// The end to read, then the end to write.
std::pair<Handle, Handle> openPipe() {
  HANDLE reading = nullptr;
  HANDLE writing = nullptr;
  require(CreatePipe(&reading, &writing, nullptr, channelBytes));
  return {Handle(reading), Handle(writing)};
}

/// Never waits. Closes the pipe at the end of the stream.
std::string readPipe(Handle& pipe) {
  DWORD count = 0;
  if (pipe && !PeekNamedPipe(pipe.get(), nullptr, 0, nullptr, &count, nullptr)) pipe.reset();
  if (!pipe || count == 0) return {};
  std::string bytes(std::min(count, channelBytes), '\0');
  if (!ReadFile(pipe.get(), bytes.data(), static_cast<DWORD>(bytes.size()), &count, nullptr)) count = 0;
  bytes.resize(count);
  return bytes;
}

/// A pipe that does not wait may refuse a piece whole, so ever smaller ones are offered.
std::size_t writePipe(Handle& pipe, std::string_view text) {
  for (auto size = static_cast<DWORD>(std::min<std::size_t>(text.size(), channelBytes)); pipe && size > 0; size /= 2) {
    DWORD count = 0;
    if (!WriteFile(pipe.get(), text.data(), size, &count, nullptr)) pipe.reset();
    if (count > 0) return count;
  }
  return 0;
}

/// Listens on 127.0.0.1 for one connection, and then is that connection. Never waits.
class LoopbackSocket {
 public:
  LoopbackSocket() = default;
  LoopbackSocket(const LoopbackSocket&) = delete;
  LoopbackSocket& operator=(const LoopbackSocket&) = delete;
  ~LoopbackSocket() { replace(INVALID_SOCKET); }

  /// Returns the free port that it took.
  int listen() {
    static const int startFailure = [] {
      WSADATA data{};
      return WSAStartup(MAKEWORD(2, 2), &data);
    }();
    if (startFailure != 0) throw std::system_error(startFailure, std::system_category());
    replace(WSASocketW(AF_INET, SOCK_STREAM, IPPROTO_TCP, nullptr, 0, WSA_FLAG_NO_HANDLE_INHERIT));
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    int size = sizeof address;
    auto* general = reinterpret_cast<sockaddr*>(&address);
    u_long on = 1;
    require(socket_ != INVALID_SOCKET && bind(socket_, general, size) == 0 && ::listen(socket_, 1) == 0 &&
            getsockname(socket_, general, &size) == 0 && ioctlsocket(socket_, static_cast<long>(FIONBIO), &on) == 0);
    return ntohs(address.sin_port);
  }

  void move(std::string_view toSend, Traffic& traffic) {
    if (!connected_ && !accept()) return;
    const auto size = static_cast<int>(std::min<std::size_t>(toSend.size(), channelBytes));
    if (size > 0) traffic.sent = static_cast<std::size_t>(std::max(0, send(socket_, toSend.data(), size, 0)));
    std::array<char, channelBytes> bytes;
    const int count = recv(socket_, bytes.data(), static_cast<int>(bytes.size()), 0);
    if (count > 0) traffic.replies.assign(bytes.data(), static_cast<std::size_t>(count));
    if (count == 0 || (count < 0 && WSAGetLastError() != WSAEWOULDBLOCK)) closed_ = true;
  }

  void endSending() const { shutdown(socket_, SD_SEND); }
  bool isConnected() const { return connected_; }
  bool isClosed() const { return closed_; }

 private:
  bool accept() {
    const SOCKET connection = ::accept(socket_, nullptr, nullptr);
    if (connection == INVALID_SOCKET) return false;
    replace(connection);
    const BOOL on = TRUE;
    setsockopt(socket_, IPPROTO_TCP, TCP_NODELAY, reinterpret_cast<const char*>(&on), sizeof on);
    connected_ = true;
    return true;
  }

  void replace(SOCKET next) {
    if (socket_ != INVALID_SOCKET) closesocket(socket_);
    socket_ = next;
  }

  SOCKET socket_ = INVALID_SOCKET;
  bool connected_ = false;
  bool closed_ = false;
};

/// A job whose processes all die when its handle closes, which the system sees to however feelsim ends.
Handle makeJob() {
  Handle job(CreateJobObjectW(nullptr, nullptr));
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
  require(job && SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits));
  return job;
}

Handle spawnShell(const std::string& command, const std::array<HANDLE, 3>& streams, HANDLE job) {
  for (HANDLE stream : streams) require(SetHandleInformation(stream, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT));
  STARTUPINFOW startup{};
  startup.cb = sizeof startup;
  startup.dwFlags = STARTF_USESTDHANDLES;
  startup.hStdInput = streams[0];
  startup.hStdOutput = streams[1];
  startup.hStdError = streams[2];
  // By its full path, so that no cmd.exe in the working folder is taken for it.
  std::array<wchar_t, MAX_PATH> folder{};
  require(GetSystemDirectoryW(folder.data(), MAX_PATH) != 0);
  const std::wstring shell = std::wstring(folder.data()) + L"\\cmd.exe";
  std::wstring line = L"cmd.exe /d /s /c \"" + pathFromText(command).wstring() + L"\"";
  PROCESS_INFORMATION started{};
  // Suspended, so that it can start nothing before it is in the job.
  require(CreateProcessW(shell.c_str(), line.data(), nullptr, nullptr, TRUE, CREATE_SUSPENDED, nullptr, nullptr,
                         &startup, &started));
  Handle process(started.hProcess);
  const Handle thread(started.hThread);
  if (!AssignProcessToJobObject(job, process.get())) {
    const auto failure = static_cast<int>(GetLastError());
    TerminateProcess(process.get(), 1);
    throw std::system_error(failure, std::system_category());
  }
  ResumeThread(thread.get());
  return process;
}

}  // namespace

struct DriverProcess::System {
  Transport transport = Transport::pipe;
  Handle job = makeJob();
  Handle child;
  Handle requests;
  Handle replies;
  Handle log;
  LoopbackSocket socket;

  Traffic move(std::string_view toSend) {
    Traffic traffic;
    if (transport == Transport::tcp) {
      socket.move(toSend, traffic);
    } else {
      traffic.sent = writePipe(requests, toSend);
      traffic.replies = readPipe(replies);
    }
    traffic.log = readPipe(log);
    return traffic;
  }
};

DriverProcess::DriverProcess(const std::string& command, Transport transport) : system_(std::make_unique<System>()) {
  System& own = *system_;
  own.transport = transport;
  Handle childInput;
  Handle childOutput;
  Handle childErrors;
  std::tie(childInput, own.requests) = openPipe();
  std::tie(own.log, childErrors) = openPipe();
  const std::string variable(portVariable);
  if (transport == Transport::tcp) {
    own.requests.reset();
    SetEnvironmentVariableA(variable.c_str(), std::to_string(own.socket.listen()).c_str());
  } else {
    std::tie(own.replies, childOutput) = openPipe();
    DWORD mode = PIPE_NOWAIT;
    require(SetNamedPipeHandleState(own.requests.get(), &mode, nullptr, nullptr));
    SetEnvironmentVariableA(variable.c_str(), nullptr);
  }
  const Handle& output = childOutput ? childOutput : childErrors;
  own.child = spawnShell(command, {childInput.get(), output.get(), childErrors.get()}, own.job.get());
}

DriverProcess::~DriverProcess() {
  TerminateJobObject(system_->job.get(), 1);
  WaitForSingleObject(system_->child.get(), 5'000);
}

/// Anonymous pipes cannot be waited on, so this polls: eagerly at first, since even a short sleep can take 15 ms.
Traffic DriverProcess::exchange(std::string_view toSend, std::chrono::milliseconds patience) {
  const auto start = std::chrono::steady_clock::now();
  while (true) {
    Traffic traffic = system_->move(toSend);
    const auto waited = std::chrono::steady_clock::now() - start;
    if (traffic.sent > 0 || !traffic.replies.empty() || !traffic.log.empty() || waited >= patience) return traffic;
    Sleep(waited < std::chrono::milliseconds(2) ? 0 : 1);
  }
}

void DriverProcess::closeInput() {
  if (system_->socket.isConnected()) system_->socket.endSending();
  system_->requests.reset();
}

bool DriverProcess::hasConnected() const {
  return system_->transport == Transport::pipe || system_->socket.isConnected();
}

bool DriverProcess::hasClosedReplies() const {
  return system_->transport == Transport::pipe ? !system_->replies : system_->socket.isClosed();
}

std::optional<std::string> DriverProcess::ending() const {
  if (WaitForSingleObject(system_->child.get(), 0) != WAIT_OBJECT_0) return std::nullopt;
  DWORD code = 0;
  GetExitCodeProcess(system_->child.get(), &code);
  return "exited with code " + std::to_string(code);
}

/// The job does it.
void DriverProcess::killAll() {}

}  // namespace feelsim
#endif
