#include "feelsim/analysis/twin/fit.hpp"

#include <algorithm>
#include <cmath>

#include "feelsim/analysis/twin/least_squares.hpp"
#include "feelsim/base/number.hpp"

namespace feelsim::twin {
namespace {

constexpr int mostDigits = 6;

/// By way of text, so that the result is the double that the saved file reads back as.
double withDigits(double value, int digits) {
  int power = -12;
  while (power < 12 && parseScaled("1", power + digits).value_or(1) <= value) ++power;
  const double whole = value / parseScaled("1", power).value_or(1);
  return parseScaled(formatFixed(whole, 0), power).value_or(value);
}

struct Model {
  Traits traits;
  double misfit = 0;

  std::vector<Knob*> knobs() {
    std::vector<Knob*> all;
    for (Trait& trait : traits) {
      for (Knob& knob : trait.knobs) all.push_back(&knob);
    }
    return all;
  }
};

/// A trait is worth its place only if it does this much good.
bool isClearlyBetter(const Model& richer, const Model& plainer) {
  return richer.misfit < 0.8 * plainer.misfit - negligibleMisfit;
}

class AxisFitter {
 public:
  AxisFitter(const Settings& settings, const Axis& axis, const Traits& candidates)
      : settings_(settings), axis_(axis), candidates_(candidates) {}

  Fit fit() const {
    Model model = grown(0);
    for (int rarity = 1; rarity <= rarest && model.misfit > smallMisfit; ++rarity) {
      const auto isSoRare = [&](const Trait& trait) { return trait.rarity == rarity; };
      if (std::none_of(candidates_.begin(), candidates_.end(), isSoRare)) continue;
      if (Model other = grown(rarity); isClearlyBetter(other, model)) model = std::move(other);
    }
    const int digits = round(model);
    return {withTraits(settings_.body, model.traits), model.misfit, digits};
  }

 private:
  Model grown(int rarity) const {
    Model model = tuned({{candidates_.front()}});
    for (int round = 0; round < 20 && model.misfit > negligibleMisfit; ++round) {
      Model next = withBestTrait(model, rarity);
      // A trait may do little until another has joined it.
      if (!isClearlyBetter(next, model)) next = withBestTrait(next, rarity);
      if (!isClearlyBetter(next, model)) break;
      model = shaken(pruned(std::move(next)));
    }
    return model;
  }

  Misfits misfits(const Traits& traits, double tapWeight = 0.25) const {
    Settings settings = settings_;
    settings.body = withTraits(settings.body, traits);
    Misfits all;
    for (const Performance* performance : axis_.performances) {
      const Path& game = performance->inGame();
      const Path body = performance->ofBody(settings);
      // There are many taps, and one of each other exercise.
      const double scale = (performance->exercise().movement == Movement::tap ? tapWeight : 1) / axis_.unit;
      std::vector<double>& row = all.emplace_back(game.size());
      for (std::size_t i = 0; i < game.size(); ++i)
        row[i] = (body[i].*axis_.coordinate - game[i].*axis_.coordinate) * scale;
    }
    return all;
  }

  double worstOf(const Model& model) const {
    double worst = 0;
    for (const std::vector<double>& row : misfits(model.traits, 1)) {
      for (const double misfit : row) worst = std::max(worst, std::fabs(misfit));
    }
    return worst;
  }

  /// The first `fixed` knobs stay as they are.
  Model tuned(Model model, std::size_t fixed = 0, int steps = 20) const {
    std::vector<Knob*> knobs = model.knobs();
    knobs.erase(knobs.begin(), knobs.begin() + static_cast<std::ptrdiff_t>(fixed));
    const auto now = [&] { return misfits(model.traits); };
    const double distance = turnKnobs(knobs, now, steps);
    model.misfit = distance * distance;
    return model;
  }

  /// Of those that fit about as well, the earliest, which is the commonest.
  Model withBestTrait(const Model& model, int rarity) const {
    Model best = model;
    for (auto trait = candidates_.begin() + 1; trait != candidates_.end() && best.misfit > negligibleMisfit; ++trait) {
      if (trait->rarity > rarity) continue;
      Model tried = model;
      std::erase_if(tried.traits, [&](const Trait& other) { return other.slot == trait->slot; });
      tried.traits.push_back(*trait);
      const bool isSwap = tried.traits.size() == model.traits.size();
      // Most traits are no use, and a few steps show it.
      tried = tuned(std::move(tried), 0, isSwap ? 6 : 2);
      if (tried.misfit < (isSwap ? 8 * best.misfit : std::min(2 * best.misfit, 0.9 * model.misfit)))
        tried = isSwap ? shaken(std::move(tried)) : tuned(std::move(tried));
      if (tried.misfit < 0.98 * best.misfit) best = std::move(tried);
    }
    return best;
  }

  Model pruned(Model model) const {
    for (std::size_t i = model.traits.size() - 1; i > 0; --i) {
      Model without = model;
      without.traits.erase(without.traits.begin() + static_cast<std::ptrdiff_t>(i));
      without = tuned(std::move(without));
      if (without.misfit < 1.05 * model.misfit + negligibleMisfit) model = std::move(without);
    }
    return model;
  }

  /// Where a rise ends right on a frame, a hair decides which gravity that frame has, and no slope leads across it.
  Model shaken(Model model, std::size_t fixed = 0) const {
    const std::size_t count = model.knobs().size();
    for (std::size_t i = fixed; i < count && model.misfit > negligibleMisfit; ++i) {
      const Model before = model;
      for (double nudge = 1e-5; std::fabs(nudge) < 0.01; nudge *= nudge > 0 ? -1 : -1.45) {
        Model tried = before;
        tried.knobs()[i]->value *= 1 + nudge;
        tried = tuned(std::move(tried), count);
        if (tried.misfit < 0.9 * model.misfit) model = std::move(tried);
      }
    }
    return tuned(std::move(model), fixed);
  }

  /// Knob by knob, with the later ones making up for it. Returns how many digits they keep.
  int round(Model& model) const {
    const double allowed = 1.05 * model.misfit + smallMisfit;
    const double worstAllowed = 1.02 * worstOf(model) + 0.003;
    int allDigits = 0;
    for (std::size_t i = 0; i < model.knobs().size(); ++i) {
      for (int digits = 0; digits <= mostDigits; ++digits) {
        Model tried = model;
        Knob& knob = *tried.knobs()[i];
        knob.value = digits == 0 ? 0 : std::copysign(withDigits(std::fabs(knob.value), digits), knob.value);
        if (knob.value < knob.min || knob.value > knob.max) continue;
        tried = tuned(std::move(tried), i + 1);
        if (tried.misfit > allowed && digits > 2) tried = shaken(std::move(tried), i + 1);
        if (tried.misfit > allowed || worstOf(tried) > worstAllowed) continue;
        model = std::move(tried);
        allDigits += digits;
        break;
      }
    }
    return allDigits;
  }

  const Settings& settings_;
  const Axis& axis_;
  const Traits& candidates_;
};

}  // namespace

Fit fitAxis(const Settings& settings, const Axis& axis, const Traits& candidates) {
  return AxisFitter(settings, axis, candidates).fit();
}

}  // namespace feelsim::twin
