// Goes on where the coarse hops of the graph lead no further.
#pragma once

#include <list>
#include <semaphore>

#include "feelsim/analysis/solve/path_search.hpp"
#include "feelsim/analysis/solve/planner.hpp"

namespace feelsim::solve {

/// Searches ever more finely, from all that a path search has reached, for ground and goals that it has not. The links
/// that it finds go to that search.
class Refiner {
 public:
  Refiner(const SearchProblem& problem, const SearchOptions& options, PathSearch& paths)
      : problem_(problem), options_(options), paths_(paths) {}

  /// Gives a turn to the two coarsest searches that have work left. Returns false if all are done or the budget is
  /// spent, and says which in `result`.
  bool refine(SearchResult& result);

  std::size_t states() const;
  std::vector<Point> footprints() const;

 private:
  /// Only a few searches may be large at once, so that memory does not grow with the number of cores.
  class LargeSearchTicket {
   public:
    LargeSearchTicket() { tickets.acquire(); }
    ~LargeSearchTicket() { tickets.release(); }
    LargeSearchTicket(const LargeSearchTicket&) = delete;
    LargeSearchTicket& operator=(const LargeSearchTicket&) = delete;

   private:
    static inline std::counting_semaphore<3> tickets{3};
  };

  const SearchProblem& problem_;
  const SearchOptions& options_;
  PathSearch& paths_;
  std::optional<LargeSearchTicket> ticket_;
  std::list<HopSearch> searches_;
};

}  // namespace feelsim::solve
