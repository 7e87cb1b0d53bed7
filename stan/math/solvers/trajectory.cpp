#ifndef GEMEL_SOLVERS_TRAJECTORY_CPP
#define GEMEL_SOLVERS_TRAJECTORY_CPP
#include <stan/math/solvers/trajectory.hpp>

#include <stan/math/cpu/check.hpp>

#include <algorithm>

namespace gemel {

GEMEL_API void check_problem(const InitialValueProblem& problem) {
  const char* const function = problem.system.function;
  const Span<double> times = problem.times;
  if (problem.state.size() == 0 || times.size() == 0) {
    refuse_argument(function, times.size() == 0 ? "Output times" : "Initial state",
                    "must not be empty!");
  }
  check_rule(function, "Initial state", finite, Span<double>(problem.state));
  check_rule(function, "Initial time", finite, problem.start[0]);
  check_rule(function, "Output times", finite, times);
  if (times[0] <= problem.start[0]) {
    reject_value(function, "Output times", {0}, times[0], "after the initial time, {}",
                 problem.start[0]);
  }
  for (Index i = 1; i < times.size(); ++i) {
    if (times[i] < times[i - 1]) {
      reject_value(function, "Output times", {i}, times[i], "at least the time before it, {}",
                   times[i - 1]);
    }
  }
  check_rule(function, "Relative tolerance", positive_finite, problem.controls.relative_tolerance);
  check_rule(function, "Absolute tolerance", positive_finite, problem.controls.absolute_tolerance);
  check_rule(function, "max_num_steps", positive, problem.controls.max_steps);
}

GEMEL_API void reject_at_time(const char* function, double t, const std::string& why) {
  reject_argument(function, "Integration", "failed at time " + to_text(t) + ": " + why + "!");
}

GEMEL_API Stack Stack::of(const InitialValueProblem& problem) {
  check_problem(problem);
  System& system = problem.system;
  const Index size = problem.state.size();
  Index count = system.parameters.size();
  const Index directions = count + (problem.state.slots ? size : 0) + (problem.start.slots ? 1 : 0);
  auto* const sources = tape.allocate<Slot>(directions);
  const host::Panel<double> start =
      host::arena_zeros(directions > 0 ? jet_height(directions) : 1, size);
  std::copy_n(system.parameters.data, count, sources);
  host::copy_panel({problem.state.data, 1, size}, start.block(0, 0, 1, size));
  for (Index i = 0; problem.state.slots && i < size; ++i) {
    sources[count++] = (*problem.state.slots)[i];
    start(count, i) = 1;
  }
  if (problem.start.slots) {
    // Starting later is starting further back along the trajectory.
    sources[count++] = (*problem.start.slots)[0];
    double* const slope = tape.allocate<double>(size);
    system.evaluate(problem.start[0], problem.state.data, slope);
    for (Index i = 0; i < size; ++i) {
      start(count, i) = -slope[i];
    }
  }
  return {system, {sources, directions}, start};
}

GEMEL_API Linearisation Stack::linearise(double t, const double* in) const {
  for (Index i = 0; i < system.inputs; ++i) {
    spare[i] = in[i * start.rows];
  }
  return {system, t, spare, spare + system.inputs};
}

GEMEL_API bool Stack::evaluate(double t, const double* in, double* out) const {
  if (sources.size() > 0) {
    return linearise(t, in).push({in, start.rows, system.inputs}, out);
  }
  system.evaluate(t, in, out);
  return all_finite(out, length());
}

GEMEL_API VarSpan follow(const InitialValueProblem& problem, const Stack& stack, Stepper& stepper) {
  // A step may be too short to change the time, so long as the next ones grow.
  constexpr int most_idle_steps = 100;
  const char* const function = problem.system.function;
  const Index size = problem.state.size();
  const Index count = problem.times.size();
  double* const stacks = tape.allocate<double>(count * stack.length());
  double t = problem.start[0];
  int idle_steps = 0;
  for (Index i = 0; i < count; ++i) {
    const double output = problem.times[i];
    for (Index steps = 0; t < output; ++steps) {
      if (static_cast<double>(steps) >= problem.controls.max_steps) {
        reject_at_time(function, t,
                       "the output time " + to_text(output) + " is more than max_num_steps = " +
                           std::to_string(steps) + " steps from the one before");
      }
      const double reached = stepper.advance(output);
      idle_steps = reached > t ? 0 : idle_steps + 1;
      if (idle_steps > most_idle_steps) {
        reject_at_time(function, t, "the step size has vanished");
      }
      t = reached;
    }
    double* const found = stacks + i * stack.length();
    stepper.read(output, found);
    if (!all_finite(found, stack.length())) {
      reject_at_time(function, output, "the solution is not finite");
    }
  }
  if (!problem.is_taped) {
    return {{stacks, size, count}, {}};
  }
  const VarSpan states = record_jets({stacks, stack.start.rows, size * count}, size, stack.sources);
  for (Index i = 0; problem.times.slots && i < count; ++i) {
    double* const slope = tape.allocate<double>(size);
    problem.system.evaluate(problem.times[i], states.data + i * size, slope);
    link(Slots::only((*problem.times.slots)[i]), {slope}, Slots::from(states.slots[i * size]),
         size);
  }
  return states;
}

}  // namespace gemel
#endif
