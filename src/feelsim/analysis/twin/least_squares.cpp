#include "feelsim/analysis/twin/least_squares.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace feelsim::twin {
namespace {

using Row = std::vector<double>;

double dot(const Row& a, const Row& b) { return std::inner_product(a.begin(), a.end(), b.begin(), 0.0); }

/// Solves the damped linear equations, where each row ends in its right-hand side. The damping makes the matrix
/// positive definite, so no pivot is zero.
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

/// Returns the unit in which a parameter of this value is moved, so that a large gravity and a small factor weigh
/// alike.
double scaleOf(double value) { return std::max(std::fabs(value), 0.05); }

double distanceOf(const Row& residuals) {
  return std::sqrt(dot(residuals, residuals) / static_cast<double>(std::max<std::size_t>(residuals.size(), 1)));
}

double meanDistance(const Residuals& residuals) {
  double sum = 0;
  for (const Row& row : residuals) sum += distanceOf(row);
  return sum / static_cast<double>(residuals.size());
}

/// Builds the normal equations of least squares. The further a move is off at present, the less weight it gets.
std::vector<Row> normalEquations(const std::vector<Parameter*>& parameters, const std::function<Residuals()>& measure,
                                 const Residuals& here) {
  std::vector<Residuals> slopes;
  for (Parameter* parameter : parameters) {
    const double value = parameter->value;
    const double nudge = value + 1e-7 * scaleOf(value) > parameter->max ? -1e-7 : 1e-7;
    parameter->value += nudge * scaleOf(value);
    Residuals& slope = slopes.emplace_back(measure());
    parameter->value = value;
    for (std::size_t row = 0; row < here.size(); ++row) {
      for (std::size_t i = 0; i < here[row].size(); ++i) slope[row][i] = (slope[row][i] - here[row][i]) / nudge;
    }
  }
  std::vector<Row> equations(parameters.size(), Row(parameters.size() + 1));
  for (std::size_t row = 0; row < here.size(); ++row) {
    const double weight = 1 / ((distanceOf(here[row]) + 1e-4) * static_cast<double>(here[row].size() + 1));
    for (std::size_t i = 0; i < parameters.size(); ++i) {
      for (std::size_t j = 0; j < parameters.size(); ++j)
        equations[i][j] += weight * dot(slopes[i][row], slopes[j][row]);
      equations[i].back() -= weight * dot(slopes[i][row], here[row]);
    }
  }
  return equations;
}

}  // namespace

double levenbergMarquardt(const std::vector<Parameter*>& parameters, const std::function<Residuals()>& measure,
                          int mostSteps) {
  for (Parameter* parameter : parameters)
    parameter->value = std::clamp(parameter->value, parameter->min, parameter->max);
  Residuals here = measure();
  double damping = 1e-6;
  for (int step = 0; step < mostSteps && !parameters.empty(); ++step) {
    const double before = meanDistance(here);
    const std::vector<Row> equations = normalEquations(parameters, measure, here);
    Row values;
    for (const Parameter* parameter : parameters) values.push_back(parameter->value);
    bool hasImproved = false;
    for (int attempt = 0; attempt < 5 && !hasImproved; ++attempt) {
      const Row moves = solveDamped(equations, damping);
      for (std::size_t i = 0; i < parameters.size(); ++i) {
        const double moved = values[i] + std::clamp(moves[i], -0.7, 2.0) * scaleOf(values[i]);
        parameters[i]->value = std::clamp(moved, parameters[i]->min, parameters[i]->max);
      }
      Residuals there = measure();
      hasImproved = meanDistance(there) < before;
      if (hasImproved) here = std::move(there);
      damping *= hasImproved ? 0.03 : 50;
    }
    for (std::size_t i = 0; i < parameters.size() && !hasImproved; ++i) parameters[i]->value = values[i];
    if (meanDistance(here) > 0.998 * before) break;
  }
  return meanDistance(here);
}

}  // namespace feelsim::twin
