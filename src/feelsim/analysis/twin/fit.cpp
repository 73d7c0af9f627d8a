#include "feelsim/analysis/twin/fit.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <thread>

#include "feelsim/analysis/search/in_parallel.hpp"
#include "feelsim/analysis/twin/least_squares.hpp"
#include "feelsim/base/number.hpp"

namespace feelsim::twin {
namespace {

constexpr int mostDigits = 6;

/// Errors this small are an engine's rounding and contact margins.
constexpr double negligibleError = 2e-4 * 2e-4;

/// Fits that differ by less than this are equally good, so the plainer or rounder one is taken.
constexpr double smallError = 9 * negligibleError;

/// Rounds `value` to this many significant digits. It goes by way of text, so that the result is the double that the
/// saved file reads back as.
double withDigits(double value, int digits) {
  int power = -12;
  while (power < 12 && parseScaled("1", power + digits).value_or(1) <= value) ++power;
  const double whole = value / parseScaled("1", power).value_or(1);
  return parseScaled(formatFixed(whole, 0), power).value_or(value);
}

/// Returns how much a move counts in the fit. Heights count less because an engine's contact margin blurs them, and
/// taps count least because there are many.
double weightOf(const TestMove& move) { return move.goesAcross() ? 1 : move.movement == Movement::tap ? 0.25 : 0.5; }

/// A choice of features with values for their parameters, and how far that is from the game's paths.
struct Model {
  Features features;
  double error = std::numeric_limits<double>::infinity();  ///< The mean distance squared, in units of the axis.
  int digits = 0;  ///< The digits that the model's numbers take to write, once they are rounded.

  std::vector<Parameter*> parameters() {
    std::vector<Parameter*> all;
    for (Feature& feature : features) {
      for (Parameter& parameter : feature.parameters) all.push_back(&parameter);
    }
    return all;
  }
};

/// Whether the richer model fits enough better to be worth its further features.
bool isClearlyBetter(const Model& richer, const Model& plainer) {
  return richer.error < 0.8 * plainer.error - negligibleError;
}

/// Fits one axis by stepwise selection. It adds the feature that helps most, drops those that no longer help, and
/// repeats. Then it rounds each parameter as far as the fit allows, since a game's own numbers are usually round.
class AxisFitter {
 public:
  AxisFitter(const BodyConfig& plain, const Axis& axis, const Features& candidates)
      : plain_(plain), axis_(axis), candidates_(candidates) {}

  /// Starts over with the features up to this rarity, and keeps the result if it is clearly better.
  void grow(int rarity) {
    const auto isSoRare = [&](const Feature& feature) { return feature.rarity == rarity; };
    if (std::none_of(candidates_.begin(), candidates_.end(), isSoRare)) return;
    if (Model other = grown(rarity); isClearlyBetter(other, best_)) best_ = std::move(other);
  }

  void finish() { round(best_); }
  const Model& best() const { return best_; }
  BodyConfig body() const { return withFeatures(plain_, best_.features); }

 private:
  Model grown(int rarity) const {
    Model model = tuned({{candidates_.front()}});
    for (int round = 0; round < 20 && model.error > negligibleError; ++round) {
      Model next = withBestFeature(model, rarity);
      // A feature may do little until another has joined it.
      if (!isClearlyBetter(next, model)) next = withBestFeature(next, rarity);
      if (!isClearlyBetter(next, model)) break;
      model = shaken(pruned(std::move(next)));
    }
    return model;
  }

  Residuals residuals(const Features& features, bool isWeighted = true) const {
    const BodyConfig body = withFeatures(plain_, features);
    Residuals all;
    all.reserve(axis_.moves.size());
    for (const DecidedMove& move : axis_.moves) {
      const Path& game = move.recording().inGame();
      const double scale = (isWeighted ? weightOf(move.recording().move()) : 1) / axis_.unit;
      std::vector<double>& row = all.emplace_back(move.follow(body, axis_.coordinate));
      for (std::size_t i = 0; i < game.size(); ++i) row[i] = (row[i] - game[i].*axis_.coordinate) * scale;
    }
    return all;
  }

  double worstOf(const Model& model) const {
    double worst = 0;
    for (const std::vector<double>& row : residuals(model.features, false)) {
      for (const double error : row) worst = std::max(worst, std::fabs(error));
    }
    return worst;
  }

  /// Fits the model's parameters by least squares. The first `fixed` parameters stay as they are.
  Model tuned(Model model, std::size_t fixed = 0, int steps = 20) const {
    std::vector<Parameter*> parameters = model.parameters();
    parameters.erase(parameters.begin(), parameters.begin() + static_cast<std::ptrdiff_t>(fixed));
    const auto now = [&] { return residuals(model.features); };
    const double distance = levenbergMarquardt(parameters, now, steps);
    model.error = distance * distance;
    return model;
  }

  /// Returns the model with the one further or swapped feature that helps most. Of features that fit about as well, it
  /// takes the earliest, which is the commonest.
  Model withBestFeature(const Model& model, int rarity) const {
    Model best = model;
    for (auto feature = candidates_.begin() + 1; feature != candidates_.end() && best.error > negligibleError;
         ++feature) {
      if (feature->rarity > rarity) continue;
      Model tried = model;
      std::erase_if(tried.features, [&](const Feature& other) { return other.slot == feature->slot; });
      tried.features.push_back(*feature);
      const bool isSwap = tried.features.size() == model.features.size();
      // Most features are no use, and a few steps show it.
      tried = tuned(std::move(tried), 0, isSwap ? 6 : 2);
      if (tried.error < (isSwap ? 8 * best.error : std::min(2 * best.error, 0.9 * model.error)))
        tried = isSwap ? shaken(std::move(tried)) : tuned(std::move(tried));
      if (tried.error < 0.98 * best.error) best = std::move(tried);
    }
    return best;
  }

  Model pruned(Model model) const {
    for (std::size_t i = model.features.size() - 1; i > 0; --i) {
      Model without = model;
      without.features.erase(without.features.begin() + static_cast<std::ptrdiff_t>(i));
      without = tuned(std::move(without));
      if (without.error < 1.05 * model.error + negligibleError) model = std::move(without);
    }
    return model;
  }

  /// Nudges each parameter both ways and fits again. Where a rise ends right on a frame, a tiny change decides which
  /// gravity that frame has, and least squares finds no slope across that step.
  Model shaken(Model model, std::size_t fixed = 0) const {
    const std::size_t count = model.parameters().size();
    for (std::size_t i = fixed; i < count && model.error > negligibleError; ++i) {
      const Model before = model;
      for (double nudge = 1e-5; std::fabs(nudge) < 0.01; nudge *= nudge > 0 ? -1 : -1.45) {
        Model tried = before;
        tried.parameters()[i]->value *= 1 + nudge;
        tried = tuned(std::move(tried), count);
        if (tried.error < 0.9 * model.error) model = std::move(tried);
      }
    }
    return tuned(std::move(model), fixed);
  }

  /// Rounds each parameter in turn to as few digits as the fit allows, and refits the later ones to make up for it.
  void round(Model& model) const {
    const double allowed = 1.05 * model.error + smallError;
    const double worstAllowed = 1.02 * worstOf(model) + 0.003;
    for (std::size_t i = 0; i < model.parameters().size(); ++i) {
      for (int digits = 0; digits <= mostDigits; ++digits) {
        Model tried = model;
        Parameter& parameter = *tried.parameters()[i];
        parameter.value =
            digits == 0 ? 0 : std::copysign(withDigits(std::fabs(parameter.value), digits), parameter.value);
        if (parameter.value < parameter.min || parameter.value > parameter.max) continue;
        tried = tuned(std::move(tried), i + 1);
        if (tried.error > allowed && digits > 2) tried = shaken(std::move(tried), i + 1);
        if (tried.error > allowed || worstOf(tried) > worstAllowed) continue;
        model = std::move(tried);
        model.digits += digits;
        break;
      }
    }
  }

  const BodyConfig& plain_;
  const Axis& axis_;
  const Features& candidates_;
  Model best_;
};

}  // namespace

BodyConfig fitAxis(const std::vector<BodyConfig>& plain, const Axis& axis, const Features& candidates) {
  std::vector<AxisFitter> fitters;
  fitters.reserve(plain.size());
  for (const BodyConfig& body : plain) fitters.emplace_back(body, axis, candidates);
  const auto isWorse = [](const AxisFitter& a, const AxisFitter& b) {
    return a.best().error > 1.5 * b.best().error + smallError;
  };
  const auto isCloser = [](const AxisFitter& a, const AxisFitter& b) { return a.best().error < b.best().error; };
  const auto closest = [&]() -> const AxisFitter& {
    return *std::min_element(fitters.begin(), fitters.end(), isCloser);
  };
  const unsigned threads = std::thread::hardware_concurrency();
  inParallel(fitters.size(), threads, [&](std::size_t i) { fitters[i].grow(0); });
  // Rare features are many, so they are tried only with the commonest way of stepping and the closest of the others.
  const auto other = std::min_element(fitters.begin() + 1, fitters.end(), isCloser);
  for (int rarity = 1; rarity <= rarest && closest().best().error > smallError; ++rarity) {
    inParallel(other == fitters.end() ? 1 : 2, threads,
               [&](std::size_t i) { (i == 0 ? fitters.front() : *other).grow(rarity); });
  }
  std::vector<AxisFitter> good;
  std::copy_if(fitters.begin(), fitters.end(), std::back_inserter(good),
               [&](const AxisFitter& fitter) { return !isWorse(fitter, closest()); });
  inParallel(good.size(), threads, [&](std::size_t i) { good[i].finish(); });
  return std::min_element(good.begin(), good.end(),
                          [](const AxisFitter& a, const AxisFitter& b) { return a.best().digits < b.best().digits; })
      ->body();
}

}  // namespace feelsim::twin
