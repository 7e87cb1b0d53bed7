// The explicit Runge-Kutta pairs of orders 5 and 4.
#pragma once

#include <stan/math/solvers/trajectory.hpp>

namespace gemel {

GEMEL_API VarSpan solve_runge_kutta(const InitialValueProblem& problem, OdeMethod method);

}  // namespace gemel

#ifndef GEMEL_COMPILED
#include <stan/math/solvers/runge_kutta.cpp>
#endif
