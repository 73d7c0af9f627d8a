// Jobs that do not depend on one another, and so give the same results on any number of threads.
#pragma once

#include <atomic>
#include <future>
#include <vector>

namespace feelsim {

/// Calls `job(i)` for each i below `count`, on up to `threads` threads. An exception from any job reaches the caller.
template <class Job>
void inParallel(std::size_t count, unsigned threads, const Job& job) {
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t i = next++; i < count; i = next++) job(i);
  };
  std::vector<std::future<void>> others;
  for (std::size_t thread = 1; thread < threads && thread < count; ++thread)
    others.push_back(std::async(std::launch::async, work));
  work();
  for (std::future<void>& other : others) other.get();
}

}  // namespace feelsim
