#ifndef GEMEL_SOLVERS_RUNGE_KUTTA_CPP
#define GEMEL_SOLVERS_RUNGE_KUTTA_CPP
#include <stan/math/solvers/runge_kutta.hpp>

#include <stan/math/formulas/constants.hpp>

#include <algorithm>
#include <array>
#include <optional>

namespace gemel {
namespace detail {

// The last stage is the slope at the new point, and so the first stage of the next step.
struct Tableau {
  static constexpr int stages = 7;
  using Row = std::array<double, stages>;

  Row nodes;
  std::array<Row, stages> weights;
  Row error;
  std::optional<Row> interpolant;  // without one, steps end at the output times
};

inline constexpr Tableau dormand_prince{
    {0, 1. / 5, 3. / 10, 4. / 5, 8. / 9, 1, 1},
    {{{},
      {1. / 5},
      {3. / 40, 9. / 40},
      {44. / 45, -56. / 15, 32. / 9},
      {19372. / 6561, -25360. / 2187, 64448. / 6561, -212. / 729},
      {9017. / 3168, -355. / 33, 46732. / 5247, 49. / 176, -5103. / 18656},
      {35. / 384, 0, 500. / 1113, 125. / 192, -2187. / 6784, 11. / 84}}},
    {71. / 57600, 0, -71. / 16695, 71. / 1920, -17253. / 339200, 22. / 525, -1. / 40},
    Tableau::Row{-12715105075. / 11282082432, 0, 87487479700. / 32700410799,
                 -10690763975. / 1880347072, 701980252875. / 199316789632, -1453857185. / 822651844,
                 69997945. / 29380423}};

inline constexpr Tableau cash_karp{
    {0, 1. / 5, 3. / 10, 3. / 5, 1, 7. / 8, 1},
    {{{},
      {1. / 5},
      {3. / 40, 9. / 40},
      {3. / 10, -9. / 10, 6. / 5},
      {-11. / 54, 5. / 2, -70. / 27, 35. / 27},
      {1631. / 55296, 175. / 512, 575. / 13824, 44275. / 110592, 253. / 4096},
      {37. / 378, 0, 250. / 621, 125. / 594, 0, 512. / 1771}}},
    {37. / 378 - 2825. / 27648, 0, 250. / 621 - 18575. / 48384, 125. / 594 - 13525. / 55296,
     -277. / 14336, 512. / 1771 - 1. / 4, 0},
    std::nullopt};

class RungeKutta final : public Stepper {
  static constexpr int last = Tableau::stages - 1;

 public:
  RungeKutta(const InitialValueProblem& problem, const Stack& stack, const Tableau& tableau)
      : problem_(problem), stack_(stack), tableau_(tableau), t_(problem.start[0]) {
    for (double*& slope : slopes_) {
      slope = new_stack();
    }
    std::copy_n(stack.start.data, length_, after_);
    if (!stack.evaluate(t_, after_, slopes_[last])) {
      reject_at_time(problem.system.function, t_, "the derivative is not finite");
    }
    // The first step moves the stack by a hundredth, or by 100 tolerances where it is near zero.
    const double reach = std::max(0.01 * in_tolerances(after_, after_), 100.0);
    proposal_ =
        std::min((problem.times[0] - t_) / 10, reach / in_tolerances(slopes_[last], after_));
  }

  double advance(double next_output) override {
    std::swap(before_, after_);
    std::swap(slopes_[0], slopes_[last]);
    const double stop = tableau_.interpolant ? problem_.end() : next_output;
    proposal_ = std::max(proposal_, 4 * epsilon * std::abs(t_));
    for (double most_growth = 10;; most_growth = 1) {
      const bool is_cut = t_ + proposal_ >= stop;
      const double reached = is_cut ? stop : t_ + proposal_;
      step_ = reached - t_;
      const double error = attempt(reached);
      const double growth = std::clamp(0.8 * std::pow(error, -0.2), 0.2, most_growth);
      if (error <= 1) {
        proposal_ = std::max(is_cut ? proposal_ : 0, growth * step_);
        return t_ = reached;
      }
      proposal_ = growth * std::min(proposal_, step_);  // a step of a few roundings rounds up
      if (proposal_ <= 2 * epsilon * std::abs(t_) || t_ + proposal_ == t_) {
        reject_at_time(problem_.system.function, t_, "the step size has vanished");
      }
    }
  }

  // The cubic through both ends and their slopes, with a quartic term for the fourth order.
  void read(double t, double* stack) override {
    if (t == t_ || !tableau_.interpolant) {
      std::copy_n(after_, length_, stack);
      return;
    }
    const double rest = (t_ - t) / step_;
    const double done = 1 - rest;
    const double bump = done * rest;
    Tableau::Row weights{};
    for (int j = 0; j <= last; ++j) {
      weights[j] = tableau_.weights[last][j] * (done + bump * (done - rest)) +
                   (*tableau_.interpolant)[j] * bump * bump;
    }
    weights[0] += bump * rest;
    weights[last] -= bump * done;
    combine<Tableau::stages>(before_, weights, stack);
  }

 private:
  double* new_stack() const { return host::arena_zeros(length_, 1).data; }

  // out = base + step * the weighted sum of the first slopes.
  template <int count>
  void combine(const double* base, const Tableau::Row& weights, double* __restrict out) const {
    const auto slopes = slopes_;
    const Tableau::Row own = weights;
    const double step = step_;
    for (Index i = 0; i < length_; ++i) {
      double sum = own[0] * slopes[0][i];
      for (int j = 1; j < count; ++j) {
        sum += own[j] * slopes[j][i];
      }
      out[i] = base[i] + step * sum;
    }
  }

  // The largest element of x, in units of its tolerance between `from` and the new point.
  double in_tolerances(const double* x, const double* from) const {
    const auto size = [&](const double* data) {
      return Eigen::Map<const Eigen::ArrayXd>(data, length_).abs();
    };
    const StepControls& controls = problem_.controls;
    return (size(x) / (controls.absolute_tolerance +
                       controls.relative_tolerance * size(from).max(size(after_))))
        .maxCoeff();
  }

  // Fills the new point and the slopes, and returns the error in tolerances.
  double attempt(double reached) {
    const auto stage = [&]<int i>(std::integral_constant<int, i>) {
      combine<i>(before_, tableau_.weights[i], after_);
      const double node = tableau_.nodes[i];
      return stack_.evaluate(node == 1 ? reached : t_ + node * step_, after_, slopes_[i]);
    };
    const auto all = [&]<int... i>(std::integer_sequence<int, i...>) {
      return (stage(std::integral_constant<int, i + 1>{}) && ...);
    };
    if (!all(std::make_integer_sequence<int, last>{}) || !all_finite(after_, length_)) {
      return inf;
    }
    combine<Tableau::stages>(zeros_, tableau_.error, error_);
    return in_tolerances(error_, before_);
  }

  const InitialValueProblem& problem_;
  const Stack& stack_;
  const Tableau& tableau_;
  const Index length_ = stack_.length();
  double t_;
  double step_ = 0;
  double proposal_ = 0;
  double* before_ = new_stack();
  double* after_ = new_stack();
  double* error_ = new_stack();
  const double* zeros_ = new_stack();
  std::array<double*, Tableau::stages> slopes_{};
};

}  // namespace detail

GEMEL_API VarSpan solve_runge_kutta(const InitialValueProblem& problem, OdeMethod method) {
  const Stack stack = Stack::of(problem);
  detail::RungeKutta stepper(
      problem, stack, method == OdeMethod::cash_karp ? detail::cash_karp : detail::dormand_prince);
  return follow(problem, stack, stepper);
}

}  // namespace gemel
#endif
