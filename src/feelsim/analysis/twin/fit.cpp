#include "feelsim/analysis/twin/fit.hpp"

#include <algorithm>

#include "feelsim/analysis/twin/least_squares.hpp"
#include "feelsim/base/number.hpp"

namespace feelsim::twin {
namespace {

constexpr int mostDigits = 6;

/// By way of text, so that the result is the double that the saved file reads back as.
double withDigits(double value, int digits) {
  int power = 1 - digits;
  double size = value;
  for (; size >= 10; size /= 10) ++power;
  for (; size > 0 && size < 1; size *= 10) --power;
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
bool isClearlyBetter(const Model& model, const Model& other) {
  return model.misfit < 0.8 * other.misfit - negligibleMisfit;
}

class AxisFitter {
 public:
  AxisFitter(const Settings& settings, const Axis& axis, const Traits& candidates)
      : settings_(settings), axis_(axis), candidates_(candidates) {}

  Fit fit() const {
    Model model = tuned({{candidates_.front()}});
    for (int round = 0; round < 20 && model.misfit > negligibleMisfit; ++round) {
      Model next = withBestTrait(model);
      // A trait may do little until another has joined it.
      if (!isClearlyBetter(next, model)) next = withBestTrait(next);
      if (!isClearlyBetter(next, model)) break;
      model = pruned(std::move(next));
    }
    const int digits = round(model);
    return {withTraits(settings_.body, model.traits), model.misfit, digits};
  }

 private:
  std::vector<double> misfits(const Traits& traits) const {
    Settings settings = settings_;
    settings.body = withTraits(settings.body, traits);
    std::vector<double> all;
    for (const Performance* performance : axis_.performances) {
      const Path& game = performance->inGame();
      const Path body = performance->ofBody(settings);
      // A fall is many jumps deep, and would drown the rest.
      const double unit = axis_.unit * (performance->exercise().movement == Movement::fall ? 4 : 1);
      for (std::size_t i = 0; i < game.size(); ++i)
        all.push_back((body[i].*axis_.coordinate - game[i].*axis_.coordinate) / unit);
    }
    return all;
  }

  /// The first `fixed` knobs stay as they are.
  Model tuned(Model model, std::size_t fixed = 0) const {
    std::vector<Knob*> knobs = model.knobs();
    knobs.erase(knobs.begin(), knobs.begin() + static_cast<std::ptrdiff_t>(fixed));
    model.misfit = turnKnobs(
        knobs, [&] { return misfits(model.traits); }, 20);
    return model;
  }

  /// Of those that fit about as well, the earliest, which is the commonest.
  Model withBestTrait(const Model& model) const {
    Model best = model;
    for (auto trait = candidates_.begin() + 1; trait != candidates_.end() && best.misfit > negligibleMisfit; ++trait) {
      Model tried = model;
      std::erase_if(tried.traits, [&](const Trait& other) { return other.slot == trait->slot; });
      tried.traits.push_back(*trait);
      tried = tuned(std::move(tried));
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

  /// Knob by knob, with the later ones making up for it. Returns how many digits they keep.
  int round(Model& model) const {
    const double allowed = 1.05 * model.misfit + negligibleMisfit / 4;
    int allDigits = 0;
    for (std::size_t i = 0; i < model.knobs().size(); ++i) {
      for (int digits = 0; digits <= mostDigits; ++digits) {
        Model tried = model;
        Knob& knob = *tried.knobs()[i];
        knob.value = digits == 0 ? 0 : withDigits(knob.value, digits);
        if (knob.value < knob.min || knob.value > knob.max) continue;
        tried = tuned(std::move(tried), i + 1);
        if (tried.misfit > allowed) continue;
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
