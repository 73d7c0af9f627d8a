// Does numbered jobs on several threads, and hands their results to the calling thread in order.
#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <functional>
#include <mutex>
#include <optional>
#include <system_error>
#include <thread>
#include <vector>

namespace feelsim {

template <class Result>
class OrderedPool {
 public:
  OrderedPool(unsigned threads, std::uint64_t jobs, std::function<Result(std::uint64_t)> work)
      : jobs_(jobs), work_(std::move(work)), slots_(std::size_t{threads} * 3) {
    threads_.reserve(threads);
    try {
      for (unsigned i = 0; i < threads && i < jobs; ++i) threads_.emplace_back([this] { workUntilDone(); });
    } catch (const std::system_error&) {
      // The system allows no more. Those that did start do the work, or else `take` does.
    }
  }

  /// Waits only for the jobs under way.
  ~OrderedPool() {
    {
      const std::lock_guard lock(mutex_);
      jobs_ = 0;
    }
    changed_.notify_all();
    for (std::thread& thread : threads_) thread.join();
  }

  OrderedPool(const OrderedPool&) = delete;
  OrderedPool& operator=(const OrderedPool&) = delete;

  /// The next result, or nothing if it is not ready within `patience`. Throws what a job threw.
  std::optional<Result> take(std::chrono::milliseconds patience) {
    if (threads_.empty()) return work_(taken_++);
    std::unique_lock lock(mutex_);
    std::optional<Result>& slot = slots_[taken_ % slots_.size()];
    if (!changed_.wait_for(lock, patience, [&] { return slot || failure_; })) return std::nullopt;
    if (!slot) std::rethrow_exception(failure_);
    std::optional<Result> result;
    result.swap(slot);
    ++taken_;
    changed_.notify_all();
    return result;
  }

 private:
  void workUntilDone() {
    std::unique_lock lock(mutex_);
    while (true) {
      // Running only a few jobs ahead of the reader is what keeps memory flat.
      changed_.wait(lock, [&] { return started_ >= jobs_ || started_ < taken_ + slots_.size(); });
      if (started_ >= jobs_) return;
      const std::uint64_t job = started_++;
      lock.unlock();
      try {
        Result result = work_(job);
        lock.lock();
        slots_[job % slots_.size()] = std::move(result);
      } catch (...) {
        lock.lock();
        if (!failure_) failure_ = std::current_exception();
        jobs_ = 0;
      }
      changed_.notify_all();
    }
  }

  std::uint64_t jobs_;
  std::function<Result(std::uint64_t)> work_;
  std::vector<std::optional<Result>> slots_;
  std::uint64_t started_ = 0;
  std::uint64_t taken_ = 0;
  std::exception_ptr failure_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<std::thread> threads_;
};

}  // namespace feelsim
