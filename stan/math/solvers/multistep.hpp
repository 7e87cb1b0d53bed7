// The solvers that stand on SUNDIALS. GEMEL_SUNDIALS says that it is installed.
#pragma once

#include <stan/math/solvers/trajectory.hpp>

namespace gemel {

#ifdef GEMEL_SUNDIALS
template <class Caller>
inline constexpr bool has_sundials = true;
#else
template <class Caller>
inline constexpr bool has_sundials = false;
#endif

template <class Caller>
void require_sundials() {
  static_assert(has_sundials<Caller>,
                "The adams, bdf, adjoint and dae solvers need SUNDIALS 6 or 7. Run 'make setup' in "
                "Gemel's folder, or set SUNDIALS to its prefix: see doc/solvers.md");
}

// Adams or BDF, with forward sensitivities.
GEMEL_API VarSpan solve_multistep(const InitialValueProblem& problem, OdeMethod method);

// The problem's own controls give the forward relative tolerance and the limit on steps. Methods
// and interpolations are numbered as in Stan.
struct AdjointControls {
  Span<double> forward_absolute;
  double backward_relative;
  Span<double> backward_absolute;
  double quadrature_relative;
  double quadrature_absolute;
  long steps_between_checkpoints;
  int interpolation;
  int forward_method;
  int backward_method;
};

// If the problem is taped, its system must last as long as the tape's current scope.
GEMEL_API VarSpan solve_adjoint(const InitialValueProblem& problem,
                                const AdjointControls& controls);

// The system is the residual, and its inputs are the state and then its slope. Times are data.
GEMEL_API VarSpan solve_dae(const InitialValueProblem& problem, Span<double> slope);

}  // namespace gemel

#ifndef GEMEL_COMPILED
#include <stan/math/solvers/adjoint.cpp>
#include <stan/math/solvers/cvodes.cpp>
#include <stan/math/solvers/idas.cpp>
#endif
