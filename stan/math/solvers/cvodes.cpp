#if defined(GEMEL_SUNDIALS) && !defined(GEMEL_SOLVERS_CVODES_CPP)
#define GEMEL_SOLVERS_CVODES_CPP
#include <stan/math/solvers/cvodes.hpp>

#include <stan/math/solvers/multistep.hpp>

namespace gemel {

GEMEL_API VarSpan solve_multistep(const InitialValueProblem& problem, OdeMethod method) {
  const Stack stack = Stack::of(problem);
  Cvodes stepper(problem, stack, method == OdeMethod::adams ? CV_ADAMS : CV_BDF);
  return follow(problem, stack, stepper);
}

}  // namespace gemel
#endif
