// Roots of a square system, differentiated by the implicit function theorem.
#pragma once

#include <stan/math/solvers/system.hpp>

namespace gemel {

enum class RootMethod { newton, powell };

struct RootControls {
  RootMethod method;
  double step_tolerance;  // absolute for Newton's method, and relative for Powell's
  double function_tolerance = 1e-6;
  double max_steps = 200;
};

// A column on the arena, which has slots if `is_taped`.
GEMEL_API VarSpan find_root(System& system, Span<double> guess, const RootControls& controls,
                            bool is_taped);

}  // namespace gemel

#ifndef GEMEL_COMPILED
#include <stan/math/solvers/roots.cpp>
#endif
