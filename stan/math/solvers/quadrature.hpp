// Integrals in one dimension, by Boost's double exponential rules.
#pragma once

#include <stan/math/solvers/system.hpp>

#include <limits>

namespace gemel {

// The system's time is the variable of integration, and its one input is the complement.
struct Integral {
  System& system;
  host::DenseOperand lower;
  host::DenseOperand upper;
  double tolerance;
  bool is_taped;
};

// The complement is the signed distance to the nearer limit, and NaN if either limit is infinite.
// An interval that spans 0 is split there, and 0 counts as a limit.
inline constexpr double no_complement = std::numeric_limits<double>::quiet_NaN();

inline double complement_at_limit(double lower, double upper) {
  return std::isfinite(lower) && std::isfinite(upper) ? 0 : no_complement;
}

// One value on the arena, which has a slot if the integral is taped.
GEMEL_API VarSpan integrate(const Integral& integral);

}  // namespace gemel

#ifndef GEMEL_COMPILED
#include <stan/math/solvers/quadrature.cpp>
#endif
