// The exponentiated quadratic covariance of two sets of points, with its adjoint.
#pragma once

#include <stan/math/cpu/panel.hpp>

namespace gemel::host {

// One entry. gap(d) is the difference of two points along dimension d, in length scales.
auto exp_quad_entry(const auto& magnitude, Index dimensions, auto gap, auto exponential) {
  decltype(gap(0)) squared_distance = 0.0;
  for (Index d = 0; d < dimensions; ++d) {
    const auto z = gap(d);
    squared_distance = squared_distance + z * z;
  }
  return magnitude * magnitude * exponential(-0.5 * squared_distance);
}

// x and y have a row for each point, and there is one length scale for each of their columns.
// The same span for both gives an exactly symmetric result for half of the work.
struct ExpQuad {
  DenseOperand x;
  DenseOperand y;
  DenseOperand magnitude;
  DenseOperand scales;

  GEMEL_API void fill(double* covariance) const;
  GEMEL_API void pull_back(const double* covariance, const double* adjoint) const;
};

}  // namespace gemel::host

#ifndef GEMEL_COMPILED
#include <stan/math/cpu/exp_quad.cpp>
#endif
