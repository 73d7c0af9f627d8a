#include "feelsim/analysis/twin/least_squares.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace feelsim::twin {
namespace {

using Row = std::vector<double>;

double dot(const Row& a, const Row& b) { return std::inner_product(a.begin(), a.end(), b.begin(), 0.0); }

/// Each row ends in its right-hand side. The damping makes the matrix positive definite, so no pivot is zero.
Row solveDamped(std::vector<Row> rows, double damping) {
  const std::size_t size = rows.size();
  for (std::size_t i = 0; i < size; ++i) rows[i][i] = rows[i][i] * (1 + damping) + 1e-12;
  for (std::size_t pivot = 0; pivot < size; ++pivot) {
    for (std::size_t i = 0; i < size; ++i) {
      const double times = i == pivot ? 0 : rows[i][pivot] / rows[pivot][pivot];
      for (std::size_t j = pivot; j <= size; ++j) rows[i][j] -= times * rows[pivot][j];
    }
  }
  Row solution(size);
  for (std::size_t i = 0; i < size; ++i) solution[i] = rows[i][size] / rows[i][i];
  return solution;
}

/// Knobs move by shares of this, so that a gravity and a factor weigh alike.
double scaleOf(double value) { return std::max(std::fabs(value), 0.05); }

double distanceOf(const Row& misfits) {
  return std::sqrt(dot(misfits, misfits) / static_cast<double>(std::max<std::size_t>(misfits.size(), 1)));
}

double meanDistance(const Misfits& misfits) {
  double sum = 0;
  for (const Row& row : misfits) sum += distanceOf(row);
  return sum / static_cast<double>(misfits.size());
}

/// Of least squares, with each exercise weighed down by its distance now.
std::vector<Row> normalEquations(const std::vector<Knob*>& knobs, const std::function<Misfits()>& measure,
                                 const Misfits& here) {
  std::vector<Misfits> slopes;
  for (Knob* knob : knobs) {
    const double value = knob->value;
    const double nudge = value + 1e-7 * scaleOf(value) > knob->max ? -1e-7 : 1e-7;
    knob->value += nudge * scaleOf(value);
    Misfits& slope = slopes.emplace_back(measure());
    knob->value = value;
    for (std::size_t row = 0; row < here.size(); ++row) {
      for (std::size_t i = 0; i < here[row].size(); ++i) slope[row][i] = (slope[row][i] - here[row][i]) / nudge;
    }
  }
  std::vector<Row> equations(knobs.size(), Row(knobs.size() + 1));
  for (std::size_t row = 0; row < here.size(); ++row) {
    const double weight = 1 / ((distanceOf(here[row]) + 1e-4) * static_cast<double>(here[row].size() + 1));
    for (std::size_t i = 0; i < knobs.size(); ++i) {
      for (std::size_t j = 0; j < knobs.size(); ++j) equations[i][j] += weight * dot(slopes[i][row], slopes[j][row]);
      equations[i].back() -= weight * dot(slopes[i][row], here[row]);
    }
  }
  return equations;
}

}  // namespace

// By Levenberg and Marquardt's method.
double turnKnobs(const std::vector<Knob*>& knobs, const std::function<Misfits()>& measure, int mostSteps) {
  for (Knob* knob : knobs) knob->value = std::clamp(knob->value, knob->min, knob->max);
  Misfits here = measure();
  double damping = 1e-6;
  for (int step = 0; step < mostSteps && !knobs.empty(); ++step) {
    const double before = meanDistance(here);
    const std::vector<Row> equations = normalEquations(knobs, measure, here);
    Row values;
    for (const Knob* knob : knobs) values.push_back(knob->value);
    bool hasImproved = false;
    for (int attempt = 0; attempt < 5 && !hasImproved; ++attempt) {
      const Row moves = solveDamped(equations, damping);
      for (std::size_t i = 0; i < knobs.size(); ++i) {
        const double moved = values[i] + std::clamp(moves[i], -0.7, 2.0) * scaleOf(values[i]);
        knobs[i]->value = std::clamp(moved, knobs[i]->min, knobs[i]->max);
      }
      Misfits there = measure();
      hasImproved = meanDistance(there) < before;
      if (hasImproved) here = std::move(there);
      damping *= hasImproved ? 0.03 : 50;
    }
    for (std::size_t i = 0; i < knobs.size() && !hasImproved; ++i) knobs[i]->value = values[i];
    if (meanDistance(here) > 0.998 * before) break;
  }
  return meanDistance(here);
}

}  // namespace feelsim::twin
