#if defined(GEMEL_SUNDIALS) && !defined(GEMEL_SOLVERS_ADJOINT_CPP)
#define GEMEL_SOLVERS_ADJOINT_CPP
#include <stan/math/solvers/multistep.hpp>

#include <stan/math/cpu/dense.hpp>
#include <stan/math/names/checks.hpp>
#include <stan/math/solvers/cvodes.hpp>

#include <algorithm>

namespace gemel {
namespace detail {

inline void check_adjoint_controls(const InitialValueProblem& problem,
                                   const AdjointControls& controls) {
  const char* const function = problem.system.function;
  const auto check_tolerances = [&](const char* name, Span<double> tolerances) {
    stan::math::check_size_match(function, name, tolerances.size(), "the state",
                                 problem.state.size());
    check_rule(function, name, positive_finite, tolerances);
  };
  const auto check_choice = [&](const char* name, int choice) {
    if (choice != 1 && choice != 2) {
      refuse_argument(function, name, "is " + std::to_string(choice) + ", but must be 1 or 2!");
    }
  };
  check_tolerances("abs_tol_forward", controls.forward_absolute);
  check_tolerances("abs_tol_backward", controls.backward_absolute);
  check_rule(function, "rel_tol_backward", positive_finite, controls.backward_relative);
  check_rule(function, "rel_tol_quadrature", positive_finite, controls.quadrature_relative);
  check_rule(function, "abs_tol_quadrature", positive_finite, controls.quadrature_absolute);
  check_rule(function, "num_steps_between_checkpoints", positive,
             static_cast<double>(controls.steps_between_checkpoints));
  check_choice("interpolation_polynomial", controls.interpolation);
  check_choice("solver_forward", controls.forward_method);
  check_choice("solver_backward", controls.backward_method);
}

inline int cvodes_method(int number) { return number == 1 ? CV_ADAMS : CV_BDF; }

// A copy on the arena, shaped as a stack with no source.
inline host::Panel<double> lasting_row(Span<double> x) {
  return host::arena_panel({x.data, 1, x.size()});
}

// Going back in time, the state's adjoint a follows a' = -J' a and jumps at each output. The
// parameters' adjoint is the integral of a' times the derivative with respect to them.
class AdjointCvodes final : public Cvodes {
 public:
  AdjointCvodes(const InitialValueProblem& problem, const Stack& stack,
                const AdjointControls& controls)
      : Cvodes(problem, stack, cvodes_method(controls.forward_method)),
        is_taped_(problem.is_taped) {
    check(CVodeSVtolerances(memory_, problem.controls.relative_tolerance,
                            sundials_.vector(lasting_row(controls.forward_absolute))));
    if (is_taped_) {
      check(CVodeAdjInit(memory_, controls.steps_between_checkpoints,
                         controls.interpolation == 1 ? CV_HERMITE : CV_POLYNOMIAL));
    }
  }

  double advance(double next_output) override {
    if (!is_taped_) {
      return Cvodes::advance(next_output);
    }
    int checkpoints = 0;
    check(CVodeF(memory_, next_output, state_, &t_, CV_ONE_STEP, &checkpoints));
    return t_;
  }

  // After the forward pass.
  void record(const InitialValueProblem& problem, const AdjointControls& controls,
              const VarSpan& states) {
    prepare_backward(problem, controls);
    const Index size = states.rows;
    double* const first_slope = tape.allocate<double>(size);
    if (problem.start.slots) {
      stack_.system.evaluate(problem.start[0], problem.state.data, first_slope);
    }
    tape.on_reverse([=, this, t0 = problem.start[0], times = lasting_row(problem.times).data,
                     state = problem.state.slots, start = problem.start.slots] {
      go_back(t0, times, states);
      const double* const adjoint = panel_in(adjoint_).data;
      if (state) {
        add_to_adjoints(*state, adjoint, size);
      }
      if (start) {
        tape.adjoints()[(*start)[0]] -= host::dot(adjoint, first_slope, size);
      }
      const Span<Slot> parameters = stack_.system.parameters;
      add_to_adjoints({.list = parameters.data}, panel_in(integral_).data, parameters.size());
    });
  }

 private:
  bool has_parameters() const { return stack_.system.parameters.size() > 0; }

  void prepare_backward(const InitialValueProblem& problem, const AdjointControls& controls) {
    const Index size = problem.state.size();
    adjoint_ = sundials_.vector(host::arena_zeros(1, size));
    integral_ = sundials_.vector(host::arena_zeros(1, stack_.system.parameters.size()));
    check(CVodeCreateB(memory_, cvodes_method(controls.backward_method), &which_));
    persevere_quietly(CVodeGetAdjCVodeBmem(memory_, which_));
    check(CVodeInitB(memory_, which_, backward_slope<false>, problem.end(), adjoint_));
    check(CVodeSetUserDataB(memory_, which_, static_cast<Cvodes*>(this)));
    check(CVodeSVtolerancesB(memory_, which_, controls.backward_relative,
                             sundials_.vector(lasting_row(controls.backward_absolute))));
    check(CVodeSetMaxNumStepsB(memory_, which_,
                               static_cast<long>(std::min(problem.controls.max_steps, 1e18))));
    check(CVodeSetLinearSolverB(memory_, which_, sundials_.linear_solver(size),
                                sundials_.matrix(size)));
    check(CVodeSetJacFnB(memory_, which_, backward_jacobian));
    if (has_parameters()) {
      check(CVodeQuadInitB(memory_, which_, backward_slope<true>, integral_));
      check(CVodeQuadSStolerancesB(memory_, which_, controls.quadrature_relative,
                                   controls.quadrature_absolute));
      check(CVodeSetQuadErrConB(memory_, which_, SUNTRUE));
    }
  }

  void go_back(double t0, const double* times, const VarSpan& states) {
    N_VConst(0, adjoint_);
    N_VConst(0, integral_);
    double* const adjoint = panel_in(adjoint_).data;
    for (Index i = states.cols - 1; i >= 0; --i) {
      const double* const jump = tape.adjoints() + states.slots[i * states.rows];
      std::transform(adjoint, adjoint + states.rows, jump, adjoint, std::plus());
      t_ = times[i];
      const double earlier = i > 0 ? times[i - 1] : t0;
      // CVODES refuses an interval within rounding of nothing.
      if (t_ - earlier <= 4 * epsilon * std::abs(t_) || N_VMaxNorm(adjoint_) == 0) {
        continue;
      }
      check(CVodeReInitB(memory_, which_, t_, adjoint_));
      if (has_parameters()) {
        check(CVodeQuadReInitB(memory_, which_, integral_));
      }
      check(CVodeB(memory_, earlier, CV_NORMAL));
      check(CVodeGetB(memory_, which_, &t_, adjoint_));
      if (has_parameters()) {
        check(CVodeGetQuadB(memory_, which_, &t_, integral_));
      }
    }
  }

  template <bool of_parameters>
  static int backward_slope(double t, N_Vector y, N_Vector adjoint, N_Vector slope, void* data) {
    auto& self = static_cast<AdjointCvodes&>(*static_cast<Cvodes*>(data));
    return self.sundials_.guard([&] {
      Linearisation at = self.stack_.linearise(t, panel_in(y).data);
      const double* const gradient =
          at.pull(panel_in(adjoint).data) + (of_parameters ? panel_in(y).cols : 0);
      const host::Panel<double> out = panel_in(slope);
      std::transform(gradient, gradient + out.cols, out.data, std::negate());
      return all_finite(out.data, out.cols);
    });
  }

  static int backward_jacobian(double t, N_Vector y, N_Vector, N_Vector slope, SUNMatrix out,
                               void* data, N_Vector, N_Vector, N_Vector) {
    const int status = jacobian(t, y, slope, out, data, nullptr, nullptr, nullptr);
    const Index size = panel_in(y).cols;
    const host::Panel<double> matrix{SUNDenseMatrix_Data(out), size, size};
    for (Index j = 0; j < size; ++j) {
      for (Index i = j; i < size; ++i) {
        matrix(j, i) = -std::exchange(matrix(i, j), -matrix(j, i));
      }
    }
    return status;
  }

  bool is_taped_;
  int which_ = 0;
  N_Vector adjoint_ = nullptr;
  N_Vector integral_ = nullptr;
};

}  // namespace detail

GEMEL_API VarSpan solve_adjoint(const InitialValueProblem& problem,
                                const AdjointControls& controls) {
  check_problem(problem);
  detail::check_adjoint_controls(problem, controls);
  const Stack stack{problem.system, {}, detail::lasting_row(problem.state)};
  if (!problem.is_taped) {
    detail::AdjointCvodes stepper(problem, stack, controls);
    return follow(problem, stack, stepper);
  }
  auto& stepper = *tape.make<detail::AdjointCvodes>(problem, stack, controls);
  const VarSpan states = follow(problem, stack, stepper);
  stepper.record(problem, controls, states);
  return states;
}

}  // namespace gemel
#endif
