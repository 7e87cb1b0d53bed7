#if defined(GEMEL_SUNDIALS) && !defined(GEMEL_SOLVERS_IDAS_CPP)
#define GEMEL_SOLVERS_IDAS_CPP
#include <stan/math/solvers/multistep.hpp>

#include <stan/math/cpu/dense.hpp>
#include <stan/math/cpu/factors.hpp>
#include <stan/math/names/checks.hpp>
#include <stan/math/solvers/sundials.hpp>

#include <idas/idas.h>

#include <algorithm>

namespace gemel {
namespace detail {

// The orthogonal projector on the null space of a square matrix, on the arena.
inline host::Panel<double> null_space_projector(host::ConstPanel m) {
  const Index size = m.rows;
  const host::Panel<double> projector = host::arena_zeros(size, size);
  for (Index i = 0; i < size; ++i) {
    projector(i, i) = 1;
  }
  for (Index i = 0; i < size; ++i) {
    const Scratch scratch;
    host::Panel<double> row = host::arena_panel(m.block(i, 0, 1, size).transposed());
    const double whole = host::dot(row.data, row.data, size);
    // The second pass removes what rounding left of the earlier rows.
    for (int pass = 0; pass < 2; ++pass) {
      const host::Panel<double> rest = host::arena_zeros(size, 1);
      host::add_panel_product(rest, 1, projector, row);
      row = rest;
    }
    if (const double fresh = host::dot(row.data, row.data, size); fresh > 1e-26 * whole) {
      host::add_panel_product(projector, -1 / fresh, row, row.transposed());
    }
  }
  return projector;
}

// Like Cvodes, on the residuals of a stack.
class Idas final : public Stepper {
 public:
  Idas(const InitialValueProblem& problem, const Stack& stack, Span<double> slope)
      : stack_(stack),
        size_(problem.state.size()),
        inputs_(host::arena_zeros(stack.start.rows, 2 * size_)),
        sundials_(problem.system.function, IDAGetReturnFlagName),
        state_(sundials_.vector(stack.start)),
        slope_(sundials_.vector(host::arena_zeros(stack.start.rows, size_))),
        memory_(
            sundials_.own(IDACreate(sundials_.context()), [](void* memory) { IDAFree(&memory); })),
        t_(problem.start[0]) {
    host::copy_panel({slope.data, 1, size_}, panel_in(slope_).block(0, 0, 1, size_));
    make_consistent(problem.controls);
#if SUNDIALS_VERSION_MAJOR < 7
    check(IDASetErrFile(memory_, nullptr));
#endif
    check(IDAInit(memory_, residual, t_, state_, slope_));
    check(IDASetUserData(memory_, this));
    check(IDASStolerances(memory_, problem.controls.relative_tolerance,
                          problem.controls.absolute_tolerance));
    check(IDASetStopTime(memory_, problem.end()));
    check(IDASetMaxErrTestFails(memory_, most_failures_in_step));
    check(IDASetMaxConvFails(memory_, most_failures_in_step));
    check(IDASetLinearSolver(memory_, sundials_.linear_solver(size_), sundials_.matrix(size_)));
    check(IDASetJacFn(memory_, jacobian));
  }

  double advance(double next_output) override {
    check(IDASolve(memory_, next_output, &t_, state_, slope_, IDA_ONE_STEP));
    return t_;
  }

  void read(double t, double* stack) override {
    check(IDAGetDky(memory_, t, 0, state_));
    std::copy_n(panel_in(state_).data, stack_.length(), stack);
  }

 private:
  void check(int flag) { sundials_.check(flag, t_); }

  const double* join(N_Vector state, N_Vector slope) const {
    std::copy_n(panel_in(state).data, stack_.length(), inputs_.data);
    std::copy_n(panel_in(slope).data, stack_.length(), inputs_.at(0, size_));
    return inputs_.data;
  }

  // The residual's derivatives with respect to the state and to its slope, on the arena.
  std::pair<host::Panel<double>, host::Panel<double>> partials(double t, const double* in) const {
    const host::Panel<double> both = host::arena_zeros(size_, 2 * size_);
    stack_.linearise(t, in).jacobian(both.cols, both.data);
    return {both.block(0, 0, size_, size_), both.block(0, size_, size_, size_)};
  }

  // The caller cannot give the sensitivities' slopes, nor their algebraic parts, so Newton's method
  // finds them. With partials A and M, and Q the projector on the null space of M, a correction w
  // moves the state by Q w and the slope by the rest. M + A Q is invertible if the index is 1.
  void make_consistent(const StepControls& controls) {
    constexpr int most_corrections = 20;
    const host::Panel<double> state = panel_in(state_);
    const host::Panel<double> slope = panel_in(slope_);
    bool is_settled = false;
    for (int round = 0; round < most_corrections && !is_settled; ++round) {
      const Scratch scratch;
      const host::Panel<double> excess = host::arena_zeros(state.rows, size_).transposed();
      if (!stack_.evaluate(t_, join(state_, slope_), excess.data)) {
        reject_at_time(stack_.system.function, t_, "the residual is not finite");
      }
      const auto [by_state, by_slope] = partials(t_, inputs_.data);
      const host::Panel<double> projector = null_space_projector(by_slope);
      host::add_panel_product(by_slope, 1, by_state, projector);
      host::Factors::of("", host::MatrixForm::general, {by_slope.data, size_, size_})
          .solve(excess, false);
      if (!all_finite(excess.data, excess.size())) {
        reject_at_time(stack_.system.function, t_, "the system's index is greater than 1");
      }
      const host::Panel<double> algebraic = host::arena_zeros(state.rows, size_).transposed();
      host::add_panel_product(algebraic, 1, projector, excess);
      is_settled = true;
      const auto correct = [&](double& x, double by) {
        x -= by;
        is_settled &=
            std::abs(by) <= controls.absolute_tolerance + controls.relative_tolerance * std::abs(x);
      };
      for (Index i = 0; i < state.size(); ++i) {
        correct(state.data[i], algebraic.data[i]);
        correct(slope.data[i], excess.data[i] - algebraic.data[i]);
      }
    }
  }

  static int residual(double t, N_Vector state, N_Vector slope, N_Vector out, void* data) {
    Idas& self = *static_cast<Idas*>(data);
    return self.sundials_.guard(
        [&] { return self.stack_.evaluate(t, self.join(state, slope), panel_in(out).data); });
  }

  static int jacobian(double t, double shift, N_Vector state, N_Vector slope, N_Vector,
                      SUNMatrix out, void* data, N_Vector, N_Vector, N_Vector) {
    Idas& self = *static_cast<Idas*>(data);
    return self.sundials_.guard([&] {
      const Scratch scratch;
      const auto [by_state, by_slope] = self.partials(t, self.join(state, slope));
      std::transform(by_state.data, by_state.data + by_state.size(), by_slope.data,
                     SUNDenseMatrix_Data(out), [=](double a, double m) { return a + shift * m; });
      return true;
    });
  }

  const Stack& stack_;
  Index size_;
  host::Panel<double> inputs_;
  Sundials sundials_;
  N_Vector state_;
  N_Vector slope_;
  void* memory_;
  double t_;
};

}  // namespace detail

GEMEL_API VarSpan solve_dae(const InitialValueProblem& problem, Span<double> slope) {
  const char* const function = problem.system.function;
  stan::math::check_size_match(function, "Initial derivative", slope.size(), "the state",
                               problem.state.size());
  check_rule(function, "Initial derivative", finite, slope);
  const Stack stack = Stack::of(problem);
  detail::Idas stepper(problem, stack, slope);
  return follow(problem, stack, stepper);
}

}  // namespace gemel
#endif
