// An old route, as something to follow hop by hop from wherever the player now is.
#pragma once

#include "feelsim/analysis/search/random.hpp"
#include "feelsim/replay/route/layout.hpp"

namespace feelsim::route {

/// Returns the trail to a spot: its stays on the ground, and where it took the things that are needed or open a way.
std::vector<TrailStep> trailOf(const SpotPtr& last, const Layout& layout);

/// Inputs that follow a guide, and the guide's frame that the last of them stands for.
struct GuidedInputs {
  Tape inputs;
  Frame end = 0;
};

class Guide {
 public:
  /// Without a trail, there are only inputs to go by.
  Guide(Tape tape, const std::vector<TrailStep>& trail, const Layout& layout, const LiveLevel& level);

  bool hasTrail() const { return !stays_.empty(); }
  int lastStay() const { return static_cast<int>(stays_.size()) - 1; }

  /// Returns, in order, the stays whose ground the spot is on, if it has taken all that the old route had by then.
  std::vector<int> staysAt(const Spot& spot) const;

  /// Returns the last of `staysAt`, or -1 if there is none.
  int progressAt(const Spot& spot) const;

  /// Estimates the distance left along the route, for a spot whose lineage has reached the stay `progress`.
  double distanceLeft(const Spot& spot, int progress) const;

  /// Walks to where the stay was left, or with `isFromLanding` to where it began, and goes on from there as the old
  /// route did, until a little after its next landing. With `keepsClock` it first waits until the old route's frame.
  GuidedInputs join(const Spot& spot, int stay, bool isFromLanding, bool keepsClock) const;

  /// Returns `count` frames of the old inputs after `frame`.
  GuidedInputs resume(Frame frame, Frame count) const;

  /// The frame on which a stay began.
  Frame frameOf(int stay) const { return stays_[static_cast<std::size_t>(stay)].from.frame; }
  const Tape& tape() const { return tape_; }

 private:
  /// A stretch of the old route that was spent on one node's ground, between two hops.
  struct Stay {
    std::string node;
    TrailPoint from;
    TrailPoint to;
    std::size_t taken = 0;  ///< How many of `takings_` came before this stay.
    double left = 0;        ///< The length of the route from the beginning of this stay to the end.
  };

  bool isOn(const Spot& spot, const Stay& stay) const;

  Tape tape_;
  const Layout* layout_;
  const LiveLevel* level_;
  std::vector<Stay> stays_;
  std::vector<const Thing*> takings_;
};

}  // namespace feelsim::route
