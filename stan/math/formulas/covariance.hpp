// The stationary kernels of Gaussian processes.
//
// Each is a function formula that gives the correlation of two points from s, their squared
// distance in units of the kernel's scale, and a shape that only the periodic kernel reads. The
// partials are linear in f, so a driver may pass a covariance, or its product with an adjoint.
#pragma once

#include <stan/math/formulas/functions/circular.hpp>

namespace gemel {

struct ExpQuadKernel {
  static auto value(auto s, auto) { return exp(-0.5 * s); }
  static auto partials(auto f, auto, auto) { return bundle(-0.5 * f, no_partial); }
};

// The slope at the cusp is taken as 0.
struct ExponentialKernel {
  static auto value(auto s, auto) { return exp(-sqrt(s)); }
  static auto partials(auto f, auto s, auto) {
    return bundle(select(s == 0, 0.0, -0.5 * f / sqrt(s)), no_partial);
  }
};

// The cap is far past where exp(-a) reaches 0, and keeps a polynomial in a finite.
auto matern_decay(auto squared) { return sqrt(select(squared > 1e6, 1e6, squared)); }

struct Matern32Kernel {
  static auto value(auto s, auto) {
    const auto a = matern_decay(3 * s);
    return (1 + a) * exp(-a);
  }
  static auto partials(auto f, auto s, auto) {
    return bundle(-1.5 * f / (1 + matern_decay(3 * s)), no_partial);
  }
};

struct Matern52Kernel {
  static auto value(auto s, auto) {
    const auto a = matern_decay(5 * s);
    return (1 + a + a * a * (1.0 / 3)) * exp(-a);
  }
  static auto partials(auto f, auto s, auto) {
    const auto a = matern_decay(5 * s);
    return bundle(-2.5 * f * (1 + a) / (3 + a * (3 + a)), no_partial);
  }
};

// The scale is the period, and the shape is the length scale.
struct PeriodicKernel {
  static auto value(auto s, auto length) {
    const auto z = sin(pi * sqrt(s)) / length;
    return exp(-2 * z * z);
  }
  static auto partials(auto f, auto s, auto length) {
    const auto angle = pi * sqrt(s);
    const auto sine = sin(angle);
    const auto weight = f / length / length;
    const auto sinc = select(s == 0, 1.0, sine / angle);
    return bundle(-2 * pi * pi * weight * sinc * cos(angle), 4 * weight * sine * sine / length);
  }
};

}  // namespace gemel
