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

std::vector<Row> normalEquations(const std::vector<Knob*>& knobs, const Misfits& misfits, const Row& here) {
  std::vector<Row> slopes;
  for (Knob* knob : knobs) {
    const double value = knob->value;
    const double nudge = value + 1e-5 * scaleOf(value) > knob->max ? -1e-5 : 1e-5;
    knob->value += nudge * scaleOf(value);
    Row& slope = slopes.emplace_back(misfits());
    knob->value = value;
    for (std::size_t i = 0; i < here.size(); ++i) slope[i] = (slope[i] - here[i]) / nudge;
  }
  std::vector<Row> rows(knobs.size());
  for (std::size_t i = 0; i < knobs.size(); ++i) {
    for (const Row& other : slopes) rows[i].push_back(dot(slopes[i], other));
    rows[i].push_back(-dot(slopes[i], here));
  }
  return rows;
}

}  // namespace

double turnKnobs(const std::vector<Knob*>& knobs, const Misfits& misfits, int mostSteps) {
  for (Knob* knob : knobs) knob->value = std::clamp(knob->value, knob->min, knob->max);
  Row here = misfits();
  double damping = 1e-3;
  for (int step = 0; step < mostSteps && !knobs.empty(); ++step) {
    const double before = dot(here, here);
    const std::vector<Row> equations = normalEquations(knobs, misfits, here);
    Row values;
    for (const Knob* knob : knobs) values.push_back(knob->value);
    bool hasImproved = false;
    for (int attempt = 0; attempt < 6 && !hasImproved; ++attempt) {
      const Row moves = solveDamped(equations, damping);
      for (std::size_t i = 0; i < knobs.size(); ++i) {
        const double moved = values[i] + std::clamp(moves[i], -0.7, 2.0) * scaleOf(values[i]);
        knobs[i]->value = std::clamp(moved, knobs[i]->min, knobs[i]->max);
      }
      Row there = misfits();
      hasImproved = dot(there, there) < before;
      if (hasImproved) here = std::move(there);
      damping *= hasImproved ? 0.1 : 10;
    }
    for (std::size_t i = 0; i < knobs.size() && !hasImproved; ++i) knobs[i]->value = values[i];
    if (dot(here, here) > 0.999 * before) break;
  }
  return dot(here, here) / static_cast<double>(std::max<std::size_t>(here.size(), 1));
}

}  // namespace feelsim::twin
