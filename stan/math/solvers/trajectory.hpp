// What every solver of an initial value problem shares: checks, sensitivities, the walk through
// the output times, and the tape entry.
#pragma once

#include <stan/math/solvers/system.hpp>

#include <string>

namespace gemel {

enum class OdeMethod { dormand_prince, cash_karp, adams, bdf };

struct StepControls {
  double relative_tolerance;
  double absolute_tolerance;
  double max_steps;  // between two output times
};

struct InitialValueProblem {
  System& system;
  host::DenseOperand state;
  host::DenseOperand start;
  host::DenseOperand times;
  StepControls controls;
  bool is_taped;  // whether the result is variables

  double end() const { return times[times.size() - 1]; }
};

GEMEL_API void check_problem(const InitialValueProblem& problem);

// Throws std::domain_error for a solver that cannot go on from time t.
[[noreturn]] GEMEL_API void reject_at_time(const char* function, double t, const std::string& why);

// The state's jets. Their directions are the sources: the parameters, and the initial state and
// time where they are vars. Solvers integrate this as one vector, so their error control covers the
// gradient too. With no source, a jet is a bare value.
struct Stack {
  System& system;
  Span<Slot> sources;
  host::Panel<double> start;
  double* spare = tape.allocate<double>(system.inputs + system.outputs);

  // Checks the problem. The arrays are on the arena.
  GEMEL_API static Stack of(const InitialValueProblem& problem);

  Index length() const { return start.size(); }

  // One taping at the values in a stack of inputs.
  GEMEL_API Linearisation linearise(double t, const double* in) const;

  // The system's stack of outputs. False if that is not finite.
  GEMEL_API bool evaluate(double t, const double* in, double* out) const;
};

class Stepper {
 public:
  // Takes one step, given the next output time, and returns the time reached.
  virtual double advance(double next_output) = 0;

  // The stack at a time within the last step.
  virtual void read(double t, double* stack) = 0;

 protected:
  ~Stepper() = default;
};

// The states at the output times, as columns on the arena. They have slots if the problem is taped.
GEMEL_API VarSpan follow(const InitialValueProblem& problem, const Stack& stack, Stepper& stepper);

}  // namespace gemel

#ifndef GEMEL_COMPILED
#include <stan/math/solvers/trajectory.cpp>
#endif
