// The covariance of two sets of points under a stationary kernel, with its adjoint.
#pragma once

#include <stan/math/cpu/panel.hpp>
#include <stan/math/formulas/covariance.hpp>

namespace gemel::host {

// A kernel's formula over a run of squared distances, which is padded to whole packs with zeros.
struct KernelLoops {
  // Replaces each s with its correlation.
  void (*correlate)(double* s, Index count, double shape);
  // Replaces each f with its partial for s, and returns the sum of the partials for the shape.
  double (*differentiate)(double* f, const double* s, Index count, double shape);
};

template <class Kernel>
inline constexpr KernelLoops kernel_loops{
    [](double* s, Index count, double shape) {
      for (Index i = 0; i < count; i += Pack::width) {
        Kernel::value(Pack::load(s + i), shape).store(s + i);
      }
    },
    [](double* f, const double* s, Index count, double shape) {
      Pack total = 0.0;
      for (Index i = 0; i < count; i += Pack::width) {
        const auto partials = Kernel::partials(Pack::load(f + i), Pack::load(s + i), shape);
        get<0>(partials).store(f + i);
        total = total + get<1>(partials);
      }
      return add_elements(total);
    }};

// x and y have a row for each point, and there is one scale for each of their columns. The same
// span for both gives an exactly symmetric result for half of the work.
struct StationaryCovariance {
  KernelLoops kernel;
  DenseOperand x;
  DenseOperand y;
  DenseOperand magnitude;
  DenseOperand scales;
  DenseOperand shape;

  GEMEL_API void fill(double* covariance) const;
  GEMEL_API void pull_back(const double* covariance, const double* adjoint) const;
};

}  // namespace gemel::host

#ifndef GEMEL_COMPILED
#include <stan/math/cpu/covariance.cpp>
#endif
