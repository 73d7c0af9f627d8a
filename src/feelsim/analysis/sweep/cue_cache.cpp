#include "feelsim/analysis/sweep/cue_cache.hpp"

#include "feelsim/script/input/retime.hpp"

namespace feelsim {

std::shared_ptr<const Cues> CueCache::get(const Coordinates& at, const Settings& settings) {
  const std::uint64_t variant = target_->grid().variant(at, Stage::delivery);
  {
    const std::lock_guard lock(mutex_);
    if (const auto found = byVariant_.find(variant); found != byVariant_.end()) return found->second;
  }
  // Built outside the lock: two threads may build the same cues, but neither waits.
  const std::shared_ptr<const Script>& original = target_->scenario().script;
  auto cues = std::make_shared<const Cues>(findCues(retime(original, settings), settings));
  const std::size_t scriptBytes = cues->script == original ? 0 : cues->script->frameCount() * std::size_t{10};
  const std::lock_guard lock(mutex_);
  constexpr std::size_t mostBytes = std::size_t{96} << 20U;
  if (bytes_ > mostBytes) {
    byVariant_.clear();
    bytes_ = 0;
  }
  bytes_ += cues->bytes() + scriptBytes + 1'024;
  byVariant_[variant] = cues;
  return cues;
}

}  // namespace feelsim
