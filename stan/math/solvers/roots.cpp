#ifndef GEMEL_SOLVERS_ROOTS_CPP
#define GEMEL_SOLVERS_ROOTS_CPP
#include <stan/math/solvers/roots.hpp>

#include <stan/math/cpu/check.hpp>
#include <stan/math/cpu/dense.hpp>
#include <stan/math/cpu/factors.hpp>

#include <algorithm>

namespace gemel {
namespace detail {

// b = -inverse(jacobian) b. False if the Jacobian is singular.
inline bool solve_negated(Span<double> jacobian, host::Panel<double> b) {
  const Scratch scratch;
  host::Factors::of("", host::MatrixForm::general, jacobian).solve(b, false);
  std::transform(b.data, b.data + b.size(), b.data, std::negate());
  return all_finite(b.data, b.size());
}

// Each step follows a path from the current point through a corner to Newton's point, as far as a
// radius allows. Powell's corner is the best point of steepest descent, and he keeps his radius.
// Newton's path is straight, and he tries all of it first.
class RootSearch {
  using Column = Eigen::VectorXd;

 public:
  RootSearch(System& system, Span<double> guess, const RootControls& controls)
      : system_(system),
        controls_(controls),
        size_(guess.size()),
        x_(Eigen::Map<const Column>(guess.data, size_)),
        residual_(size_),
        scale_(Column::Zero(size_)),
        jacobian_(size_, size_) {}

  const Column& run() {
    double steps = 0;
    for (; steps < controls_.max_steps && improve(); ++steps) {
    }
    if (const double norm = residual_.norm(); !(norm <= controls_.function_tolerance)) {
      reject_argument(system_.function, "The search",
                      std::string(steps < controls_.max_steps ? "is stuck" : "used max_num_steps") +
                          " at a residual of " + to_text(norm) + ", above the function tolerance " +
                          to_text(controls_.function_tolerance) + "!");
    }
    return x_;
  }

 private:
  Span<double> jacobian() const { return {jacobian_.data(), size_, size_}; }

  Column jacobian_times(const Column& step) const {
    Column change = Column::Zero(size_);
    host::add_product({jacobian(), 0, size_}, step.data(), change.data());
    return change;
  }

  // Lengths weigh each unknown by the most that it has mattered, so that its units do not count.
  double length(const Column& step) const { return step.cwiseProduct(scale_).norm(); }

  Column steepest_descent() const {
    Column gradient = Column::Zero(size_);
    host::add_transposed_product({jacobian(), 0, size_}, residual_.data(), gradient.data());
    const Column direction = gradient.array() / scale_.array().square();
    return -gradient.dot(direction) / jacobian_times(direction).squaredNorm() * direction;
  }

  Column along_path(const Column& corner, const Column& end) const {
    if (length(end) <= radius_) {
      return end;
    }
    const double first_leg = length(corner);
    if (first_leg >= radius_) {
      return radius_ / first_leg * corner;
    }
    const Column leg = (end - corner) / length(end - corner);
    const double lean = (corner.array() * leg.array() * scale_.array().square()).sum();
    const double room = (radius_ - first_leg) * (radius_ + first_leg);
    return corner + room / (lean + std::sqrt(lean * lean + room)) * leg;
  }

  // Lowers the residual if it can. False once the search is over.
  bool improve() {
    Linearisation(system_, 0, x_.data(), residual_.data()).jacobian(size_, jacobian_.data());
    const double norm = residual_.norm();
    if (!(norm > 0 && norm < inf)) {
      return false;
    }
    for (Index j = 0; j < size_; ++j) {
      const double weight = std::max(scale_[j], jacobian_.col(j).norm());
      scale_[j] = weight > 0 ? weight : 1;
    }
    const bool is_powell = controls_.method == RootMethod::powell;
    const Column corner = is_powell ? steepest_descent() : Column::Zero(size_);
    Column end = residual_;
    if (!solve_negated(jacobian(), {end.data(), size_, 1})) {
      end = corner;
    }
    if (!is_powell || radius_ == 0) {
      radius_ = length(end);
    }
    const double negligible = controls_.step_tolerance * (is_powell ? x_.norm() : 1);
    const bool is_last =
        norm <= controls_.function_tolerance && (end.norm() <= negligible || negligible == 0);
    return move(corner, end, norm) && !is_last;
  }

  bool move(const Column& corner, const Column& end, double norm) {
    Column found(size_);
    while (true) {
      const Column step = along_path(corner, end);
      const Column trial = x_ + step;
      const double promised = 1 - ((residual_ + jacobian_times(step)) / norm).squaredNorm();
      if (!(promised > epsilon) || trial == x_ || !all_finite(trial.data(), size_)) {
        return false;
      }
      system_.evaluate(0, trial.data(), found.data());
      const double kept = (1 - (found / norm).squaredNorm()) / promised;
      if (!(kept >= 0.1)) {
        radius_ = length(step) / 2;
      } else if (kept >= 0.5) {
        radius_ = std::max(radius_, 2 * length(step));
      }
      if (kept > 1e-4) {
        x_ = trial;
        residual_ = found;
        return true;
      }
    }
  }

  System& system_;
  const RootControls& controls_;
  Index size_;
  Column x_;
  Column residual_;
  Column scale_;
  Eigen::MatrixXd jacobian_;
  double radius_ = 0;
};

}  // namespace detail

GEMEL_API VarSpan find_root(System& system, Span<double> guess, const RootControls& controls,
                            bool is_taped) {
  const char* const function = system.function;
  check_rule(function, "Initial guess", finite, guess);
  check_rule(function, controls.method == RootMethod::newton ? "scaling_step" : "rel_tol",
             nonnegative, controls.step_tolerance);
  check_rule(function, "f_tol", nonnegative, controls.function_tolerance);
  check_rule(function, "max_num_steps", positive, controls.max_steps);
  const Index size = guess.size();
  const Index parameters = system.parameters.size();
  if (size == 0) {
    return {{nullptr, 0}, {}};
  }
  double* const root = tape.allocate<double>(size);
  std::copy_n(detail::RootSearch(system, guess, controls).run().data(), size, root);
  if (!is_taped) {
    return {{root, size}, {}};
  }
  const host::Panel<double> jets = host::arena_zeros(1 + parameters, size);
  host::copy_panel({root, 1, size}, jets.block(0, 0, 1, size));
  if (parameters > 0) {
    const Scratch scratch;
    const host::Panel<double> both = host::arena_zeros(size, size + parameters);
    const host::Panel<double> derivatives = both.block(0, size, size, parameters);
    Linearisation(system, 0, root, tape.allocate<double>(size)).jacobian(both.cols, both.data);
    if (!detail::solve_negated({both.data, size, size}, derivatives)) {
      reject_argument(function, "The Jacobian", "is singular at the root, which has no gradient!");
    }
    host::copy_panel(derivatives.transposed(), jets.block(1, 0, parameters, size));
  }
  return record_jets(jets, size, system.parameters);
}

}  // namespace gemel
#endif
