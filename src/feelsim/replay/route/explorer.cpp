#include "feelsim/replay/route/explorer.hpp"

#include <algorithm>
#include <cmath>

namespace feelsim::route {
namespace {

constexpr std::size_t batchSize = 12;
constexpr std::size_t guideMeasure = mostMeasures - 1;
constexpr double rolloutSeconds = 1.2;
/// Each try of a cell makes it count as this many cells further from the end.
constexpr double cellsPerTry = 2;
constexpr std::size_t stallTicks = 8'000;  ///< After this long with no progress, the plans may be misleading.
constexpr int mostFinishes = 6;

}  // namespace

std::optional<Attempt> finishOf(const Play& play, const Layout& layout, const LiveLevel& level) {
  const auto isTaken = [&](const Thing& thing) {
    const auto isIt = [&](const SceneTouch& touch) { return touch.node == thing.node; };
    return !thing.isNeeded || thing.isHeldBy(*play.lastSpot()) ||
           std::any_of(play.touches.begin(), play.touches.end(), isIt);
  };
  const bool hasAll = layout.endsWhenAllTaken && std::all_of(layout.things.begin(), layout.things.end(), isTaken);
  for (auto touch = play.touches.rbegin(); play.ending != Ending::won && touch != play.touches.rend(); ++touch) {
    const Thing* thing = layout.thingAt(touch->node);
    if (thing == nullptr || (thing->effect != Effect::endsLevel && !(hasAll && thing->isNeeded))) continue;
    Tape wait(std::max(thing->delay, layout.allTakenDelay) + level.framesIn(1.5));
    hold(wait, 2, level.framesIn(0.15), thing->key, true);
    return Attempt{play.from, joined(cut(play.inputs, 0, touch->frame - play.from->frame + 2), wait), false};
  }
  return std::nullopt;
}

Explorer::Explorer(LiveLevel& level, const Layout& layout, std::uint64_t seed)
    : level_(level),
      layout_(layout),
      plans_(plansFor(layout)),
      archive_(level, layout),
      rollouts_(level, layout, seed),
      footprints_(layout) {
  nearest_.fill(1e300);
  checkedAt_ = level.ticks();
}

void Explorer::follow(Guide guide, int percent) {
  guide_ = std::move(guide);
  guidedPercent_ = percent;
  nearest_[guideMeasure] = 1e300;
  for (Cell& cell : archive_.cells()) {
    for (Entry& entry : cell.entries) {
      entry.stay = guide_->progressAt(*entry.spot);
      entry.guideFrame = 0;
      entry.distances[guideMeasure] =
          guide_->hasTrail() ? guide_->distanceLeft(*entry.spot, entry.stay) : entry.distances[0];
    }
  }
}

void Explorer::add(const std::vector<SpotPtr>& spots) { addSpots(spots, {}, 0); }

/// Offers the spots to the archive. Each stands for the guide's frame `guideShift` after its own, if that is positive.
void Explorer::addSpots(const std::vector<SpotPtr>& spots, Entry entry, std::int64_t guideShift) {
  for (const SpotPtr& spot : spots) {
    if (!spot->parent) continue;
    archive_.learnFrom(*spot);
    entry.spot = spot;
    for (std::size_t i = 0; i < plans_.size(); ++i) entry.distances[i] = plans_[i].headingAt(*spot).distance;
    entry.guideFrame = static_cast<Frame>(std::max<std::int64_t>(0, spot->frame + guideShift));
    entry.distances[guideMeasure] = entry.distances[0];
    if (guide_ && guide_->hasTrail()) {
      const int stay = guide_->progressAt(*spot);
      if (stay >= 0) entry.stay = stay;
      entry.distances[guideMeasure] = guide_->distanceLeft(*spot, entry.stay);
    }
    if (archive_.offer(entry, rollouts_.oneOf(1'000)) && spot->isGrounded && ++groundCells_ % 50 == 0)
      progressAt_ = level_.ticks();
    if (!furthest_.spot) furthest_ = entry;
    if (!spot->isGrounded) continue;
    if (entry.distances[0] < furthest_.distances[0] || !furthest_.spot->isGrounded) furthest_ = entry;
    for (std::size_t i = 0; i < mostMeasures; ++i) {
      if (entry.distances[i] < nearest_[i] - layout_.terrain.cellSize()) {
        nearest_[i] = entry.distances[i];
        progressAt_ = level_.ticks();
      }
    }
  }
}

Cell& Explorer::pickNearest(std::size_t measure) {
  Cell* best = &archive_.cells().front();
  double bestScore = 1e300;
  for (Cell& cell : archive_.cells()) {
    if (cell.entries.empty()) continue;
    const Entry& entry = cell.entries.front();
    const Spot& spot = *entry.spot;
    // A spot in the air is a worse start than one on the ground, but less so if the player is against a wall.
    const bool isAtWall = sideOf(spot.held()) != 0 && std::fabs(spot.stepX) < 0.01;
    const double handicap = spot.isGrounded ? 0 : isAtWall ? 3 : spot.isRising ? 10 : 14;
    const double hurt =
        spot.health < layout_.idle.lastSpot()->health ? 10 * (1 - spot.health / layout_.idle.lastSpot()->health) : 0;
    const double score =
        entry.distances[measure] + (handicap + hurt + cellsPerTry * cell.tries) * layout_.terrain.cellSize();
    if (score < bestScore) std::tie(best, bestScore) = std::pair(&cell, score);
  }
  return *best;
}

Cell& Explorer::pickLeastTried() {
  std::vector<Cell>& cells = archive_.cells();
  Cell* best = nullptr;
  const auto scoreOf = [](const Cell& cell) {
    return cell.entries.front().spot->isGrounded ? cell.picks : 4 + 6 * cell.picks;
  };
  for (int i = 0; i < 40; ++i) {
    Cell& cell = cells[rollouts_.oneOf(cells.size())];
    if (!cell.entries.empty() && (best == nullptr || scoreOf(cell) < scoreOf(*best))) best = &cell;
  }
  return best != nullptr ? *best : pickNearest(0);
}

/// Makes up inputs that head for the target of plan `measure`, or to a random side if there is no such plan.
Explorer::Try Explorer::inventFrom(const Entry& entry, std::size_t measure, double seconds) {
  const Spot& spot = *entry.spot;
  int side = rollouts_.happens(50) ? 1 : -1;
  const Heading heading = measure < plans_.size() ? plans_[measure].headingAt(spot) : Heading{};
  if (heading.field != nullptr) {
    const auto distanceAt = [&](double cells) {
      return layout_.terrain.distanceAt(*heading.field,
                                        {spot.feet.x + cells * layout_.terrain.cellSize(), spot.feet.y});
    };
    if (distanceAt(1) != distanceAt(-1)) side = distanceAt(1) < distanceAt(-1) ? 1 : -1;
  }
  return {{entry.spot, rollouts_.invent(spot, side, seconds)}, entry};
}

Explorer::Try Explorer::followFrom(const Entry& entry) {
  const Spot& spot = *entry.spot;
  const std::vector<int> stays = guide_->staysAt(spot);
  GuidedInputs guided;
  if (!stays.empty()) {
    const int stay = rollouts_.happens(60) ? stays.back() : stays[rollouts_.oneOf(stays.size())];
    guided = guide_->join(spot, stay, rollouts_.happens(30), layout_.terrain.hasMovers() && rollouts_.happens(35));
  } else if (entry.guideFrame > 0 && entry.guideFrame < guide_->tape().size()) {
    guided = guide_->resume(entry.guideFrame, level_.framesIn(1.5 * rolloutSeconds));
  } else {
    return inventFrom(entry, 0, rolloutSeconds);
  }
  return {{entry.spot, rollouts_.happens(15) ? guided.inputs : rollouts_.vary(spot, guided.inputs)}, entry, guided.end};
}

/// Returns the same try played from the start with nothing restored, which also checks the spot that it began at.
Explorer::Try Explorer::fromStart(const Try& restored) const {
  const Tape lineage = restored.attempt.from->tape();
  Attempt attempt{level_.root(), joined(cut(lineage, 1, lineage.size()), restored.attempt.inputs)};
  attempt.isCold = needsFreshEngine_;
  return {std::move(attempt), {}, 0, restored.attempt.from};
}

/// Adds variations of the nearest tries, if the search has stalled at a narrow miss.
void Explorer::addNearTries(std::vector<Try>& tries) {
  if (level_.ticks() < progressAt_ + stallTicks / 2) return;
  if (level_.ticks() > aimedAt_ + stallTicks) {
    aimedAt_ = level_.ticks();
    const Miss nearest = miss();
    nearTries_.aimAt({nearest.nearest.x + nearest.gap.x, nearest.nearest.y + nearest.gap.y},
                     layout_.terrain.cellSize());
  }
  const std::vector<NearTries::NearTry>& near = nearTries_.tries();
  for (std::size_t i = 0; i < batchSize / 3 && !near.empty() && near.front().distance < 2 * level_.bodySize().y; ++i) {
    const NearTries::NearTry& chosen = near[rollouts_.oneOf(near.size())];
    // From further back, a change in the run-up also shifts the take-off by part of a step.
    Entry origin = chosen.origin;
    for (std::size_t back = rollouts_.oneOf(4); back > 0 && origin.spot->parent->isGrounded; --back)
      origin.spot = origin.spot->parent;
    const Tape lineage = chosen.origin.spot->tape();
    Tape inputs = joined(cut(lineage, origin.spot->frame + 1, lineage.size()), chosen.inputs);
    if (rollouts_.happens(50))
      inputs = rollouts_.nudge(std::move(inputs));
    else
      inputs = rollouts_.vary(*origin.spot, inputs);
    tries.push_back({{origin.spot, std::move(inputs)}, origin});
  }
}

std::vector<Explorer::Try> Explorer::chooseTries() {
  std::vector<Try> tries;
  // Restoring is not exact, so the furthest spot is replayed from the start now and then, more often after failures.
  const SpotPtr& lead = furthest_.spot;
  const double trust = (checks_ - failedChecks_ + 2.0) / (failedChecks_ + 1);
  const auto gap = static_cast<std::size_t>((2.0 * lead->frame + 1'500) * std::min(trust, 4.0));
  if (checksLead_ && !lead->isExact && lead != lastChecked_ && level_.ticks() > checkedAt_ + gap) {
    for (const Entry& entry : {furthest_, pickNearest(guideMeasure).entries.front()})
      tries.push_back(fromStart(inventFrom(entry, 0, 2 * rolloutSeconds)));
    lastChecked_ = lead;
    checkedAt_ = level_.ticks();
  }
  for (Try& finish : std::exchange(finishes_, {})) tries.push_back(std::move(finish));
  addNearTries(tries);
  while (tries.size() < batchSize || tries.size() % 2 != 0) {
    const bool isGuided = guide_ && rollouts_.happens(guidedPercent_);
    const bool isNovel = !isGuided && rollouts_.happens(level_.ticks() < progressAt_ + stallTicks ? 30 : 60);
    const std::size_t plan = rollouts_.happens(40) ? 0 : rollouts_.oneOf(plans_.size());
    Cell& cell = isNovel ? pickLeastTried() : pickNearest(isGuided ? guideMeasure : plan);
    const Entry& entry = cell.entries[rollouts_.happens(35) ? 0 : rollouts_.oneOf(cell.entries.size())];
    // Going back costs a whole replay where the game cannot restore, so each try plays for longer.
    const bool isDear = !layout_.idle.lastSpot()->state && !entry.spot->state && !entry.spot->parent->state;
    const double seconds = isDear ? 3 * rolloutSeconds : rolloutSeconds;
    tries.push_back(isGuided && rollouts_.happens(80) ? followFrom(entry)
                                                      : inventFrom(entry, isNovel ? mostMeasures : plan, seconds));
    // In a level that restores badly, some of the tries are played from the start instead.
    if (trust < 0.5 && rollouts_.happens(30)) tries.back() = fromStart(tries.back());
    ++cell.tries;
    ++cell.picks;
  }
  return tries;
}

void Explorer::absorb(const Try& tried, const Play& play) {
  if (archive_.isDiscredited(*play.from)) return;
  if (tried.checked) compare(tried.checked, play);
  const std::size_t safe = layout_.framesBeforeDoom(play);
  footprints_.add(play, safe);
  nearTries_.offer(tried.origin, play);
  std::vector<SpotPtr> spots = play.spots;
  std::erase_if(spots, [&](const SpotPtr& spot) { return spot->frame > play.from->frame + safe; });
  const auto lastFrame = static_cast<std::int64_t>(play.from->frame + play.inputs.size());
  // Without a trail, made-up inputs are taken to do what the guide's would have done in the same time.
  const bool inherits = guide_ && !guide_->hasTrail() && tried.origin.guideFrame > 0;
  const std::int64_t inherited = inherits ? std::int64_t{tried.origin.guideFrame} - play.from->frame : -lastFrame;
  addSpots(spots, tried.origin, tried.guideEnd > 0 ? tried.guideEnd - lastFrame : inherited);
  if (!tried.attempt.mayStop) return;
  if (std::optional<Attempt> finish = finishOf(play, layout_, level_)) {
    if (++finishCounts_[play.lastSpot()->facts] <= mostFinishes || rollouts_.happens(5))
      finishes_.push_back({std::move(*finish), tried.origin});
  }
}

/// Checks a spot's lineage against a replay from the start. The first spot that differs is dropped with its
/// descendants, and the lineage may become the guide.
void Explorer::compare(const SpotPtr& believed, const Play& replay) {
  checks_ += believed->isExact ? 0 : 1;
  for (const SpotPtr& spot : lineageOf(believed)) {
    if (!spot->parent) continue;
    const std::optional<Point> feet = spot->frame <= replay.path.size() ? replay.path[spot->frame - 1] : std::nullopt;
    if (feet && distanceBetween(*feet, spot->feet) < layout_.terrain.cellSize() / 4) continue;
    ++failedChecks_;
    // Even a used engine that starts the level afresh may differ from a new one.
    needsFreshEngine_ = needsFreshEngine_ || spot->isExact;
    archive_.discredit(spot);
    nearTries_ = {};
    furthest_ = {};
    for (const Cell& cell : archive_.cells()) {
      for (const Entry& entry : cell.entries) {
        if (!furthest_.spot || (entry.spot->isGrounded && entry.distances[0] < furthest_.distances[0]))
          furthest_ = entry;
      }
    }
    if (guidedPercent_ < 50) follow(Guide(believed->tape(), trailOf(believed, layout_), layout_, level_), 30);
    return;
  }
}

std::optional<Play> Explorer::confirm(const Play& win) {
  const Tape tape = win.tape();
  Play cold = level_.playCold(tape);
  if (cold.ending == Ending::won) return cold;
  absorb({{}, {}, 0, win.lastSpot()}, cold);
  follow(Guide(tape, trailOf(win.lastSpot(), layout_), layout_, level_), std::max(guidedPercent_, 45));
  return std::nullopt;
}

std::optional<Play> Explorer::explore(const Budget& budget,
                                      const std::function<std::optional<Play>(const Play&)>& judge) {
  const std::size_t start = progressAt_ = level_.ticks();
  // The search gives up sooner where it has reached little ground, since there is little to try.
  const auto patience = [&] { return budget.withoutProgress * std::min<std::size_t>(60 + groundCells_, 300) / 300; };
  while (furthest_.spot && level_.ticks() < start + budget.most && level_.ticks() < progressAt_ + patience()) {
    const std::vector<Try> tries = chooseTries();
    std::vector<Attempt> attempts;
    attempts.reserve(tries.size());
    for (const Try& tried : tries) attempts.push_back(tried.attempt);
    const std::vector<Play> plays = level_.play(attempts);
    for (std::size_t i = 0; i < plays.size(); ++i) absorb(tries[i], plays[i]);
    const int failures = failedChecks_;
    for (std::size_t i = 0; i < plays.size() && failedChecks_ == failures; ++i) {
      if (std::optional<Play> found = judge(plays[i])) return found;
    }
    if (onProgress && furthest_.spot) onProgress(*furthest_.spot);
  }
  return std::nullopt;
}

std::optional<Play> Explorer::search(const Budget& budget) {
  return explore(budget, [&](const Play& play) {
    return play.ending == Ending::won && !archive_.isDiscredited(*play.from) ? confirm(play) : std::nullopt;
  });
}

std::optional<Play> Explorer::searchPast(int stay, const Budget& budget) {
  // Nothing is checked from the start here, since that would replace the guide.
  checksLead_ = false;
  return explore(budget, [&](const Play& play) {
    const auto isPast = [&](const SpotPtr& spot) {
      return spot->frame <= play.from->frame + layout_.framesBeforeDoom(play) && guide_->progressAt(*spot) > stay;
    };
    return play.ending == Ending::won || std::any_of(play.spots.begin(), play.spots.end(), isPast) ? std::optional(play)
                                                                                                   : std::nullopt;
  });
}

Miss Explorer::miss() {
  if (!furthest_.spot) return {};
  return footprints_.missFrom(*furthest_.spot, plans_.front().headingAt(*furthest_.spot), level_.bodySize());
}

}  // namespace feelsim::route
