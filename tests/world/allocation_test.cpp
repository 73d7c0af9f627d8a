// Counts allocations by replacing the global operators, for the whole test program.
#include <cstdlib>
#include <new>

#include "feelsim/script/run/frame_loop.hpp"
#include "world/world_play.hpp"

namespace {
thread_local std::size_t allocationsMade = 0;
}

void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  ++allocationsMade;
  return std::malloc(size == 0 ? 1 : size);
}

void* operator new(std::size_t size) {
  if (void* memory = operator new(size, std::nothrow)) return memory;
  throw std::bad_alloc();
}

void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

namespace feelsim::test {
namespace {

TEST_CASE("a longer run in a level allocates no more", "[world]") {
  const auto allocations = [](int laps) {
    std::string frames = "-";
    for (int lap = 0; lap < laps; ++lap) frames += " _right*30 jump+_right*20 dash _left*40 jump -*30";
    const Script script = scriptIn(R"({"tiles": ["#..==...#", "#P./\\.GX#", "#########"]})", scriptFrom(frames));
    const Settings settings = resolveSettings(assignmentsFrom("airJumps=1 wallJumps=1 latency=2"));
    const std::size_t before = allocationsMade;
    runFrames(script, settings);
    return allocationsMade - before;
  };
  CHECK(allocations(1) > 0);
  CHECK(allocations(200) == allocations(1));
}

}  // namespace
}  // namespace feelsim::test
