#ifndef GEMEL_SOLVERS_LAPLACE_CPP
#define GEMEL_SOLVERS_LAPLACE_CPP
#include <stan/math/solvers/laplace.hpp>

#include <stan/math/cpu/cholesky.hpp>
#include <stan/math/cpu/dense.hpp>
#include <stan/math/solvers/curvature.hpp>

#include <algorithm>
#include <stdexcept>

namespace gemel {
namespace detail {

inline void check_laplace(const LaplaceProblem& problem) {
  const char* const function = problem.function;
  const LaplaceControls& controls = problem.controls;
  const Span<double> k = problem.covariance;
  stan::math::check_size_match(function, "Rows of the covariance", k.rows, "its columns", k.cols);
  host::check_finite_symmetric(function, "Covariance matrix", k);
  if (problem.block_size < 1 || k.rows % problem.block_size != 0) {
    reject_value(function, "hessian_block_size", {}, static_cast<double>(problem.block_size),
                 "a positive divisor of the latent size, {}", static_cast<double>(k.rows));
  }
  if (controls.start) {
    stan::math::check_size_match(function, "theta_init", controls.start->size(), "the covariance",
                                 k.rows);
    check_rule(function, "theta_init", finite, *controls.start);
  }
  check_rule(function, "Tolerance", nonnegative, controls.tolerance);
  check_rule(function, "max_num_steps", positive, controls.max_steps);
  check_rule(function, "max_steps_linesearch", nonnegative, controls.max_line_steps);
  if (controls.solver < 1 || controls.solver > 3) {
    reject_value(function, "Solver", {}, controls.solver, "1, 2 or 3");
  }
}

// The posterior's mode, by Newton's method on a, where theta = K a. The log posterior is then the
// log likelihood less a' theta / 2, and its gradient in theta is g - a, with no inverse of K.
// W is minus the likelihood's Hessian.
class LaplaceMode {
  using Column = host::Panel<double>;

 public:
  explicit LaplaceMode(const LaplaceProblem& problem)
      : problem_(problem),
        k_(host::panel_of((check_laplace(problem), problem.covariance))),
        curvature_(find()) {}

  double log_marginal() const { return objective_ - curvature_.log_determinant() / 2; }

  // Adds to the partials with respect to K and to the likelihood's parameters. Beside their direct
  // effect they move the mode, which matters only to the determinant.
  void differentiate(host::Panel<double> by_k, double* by_parameters) const {
    const Index count = problem_.likelihood.parameters.size();
    const Index block_size = problem_.block_size;
    // The determinant's term changes as trace(covariance Hessian) / 2, with the covariance fixed.
    const BlockDiagonal covariance = curvature_.covariance(block_size);
    const Column pull = host::arena_zeros(size_ + count, 1);
    for (Index j = 0; j < block_size; ++j) {
      add_gradient(comb(j), covariance.blocks.at(0, j), pull.data,
                   [](const Dual<Dual<var>>& f) { return f.d_.d_ / 2; });
    }
    const Column u = host::arena_panel(pull.block(0, 0, size_, 1));
    curvature_.solve(u);
    if (count > 0) {
      add_gradient(k_times(u).data, new_column().data, pull.data,
                   [](const Dual<Dual<var>>& f) { return f.val_.val_ + f.val_.d_; });
      std::copy_n(pull.data + size_, count, by_parameters);
    }
    if (by_k.size() > 0) {
      const host::ConstPanel precision = curvature_.marginal_precision();
      const double* const a = a_.data;
      for (Index j = 0; j < size_; ++j) {
        for (Index i = 0; i < size_; ++i) {
          by_k(i, j) = (a[i] * (a[j] + u.data[j]) + u.data[i] * a[j] - precision(i, j)) / 2;
        }
      }
    }
  }

  void draw(double* draws) const {
    const host::Panel<double> root = host::arena_zeros(size_, size_);
    // What rounding leaves of a singular covariance has no root, and no weight either.
    semidefinite_root(curvature_.covariance(size_).blocks, root);
    const Column normal = host::arena_panel({draws, size_, 1});
    std::copy_n(theta_.data, size_, draws);
    host::add_panel_product({draws, size_, 1}, 1, root, normal);
  }

 private:
  Column new_column() const { return host::arena_zeros(size_, 1); }
  double dot(Column x, Column y) const { return host::dot(x.data, y.data, size_); }

  Column k_times(Column x) const {
    const Column product = new_column();
    host::add_product({problem_.covariance, 0, size_}, x.data, product.data);
    return product;
  }

  // Ones at element j of each block. The Hessian times this is column j of each block.
  const double* comb(Index j) const {
    const Column teeth = new_column();
    for (Index i = j; i < size_; i += problem_.block_size) {
      teeth.data[i] = 1;
    }
    return teeth.data;
  }

  void add_gradient(const double* v, const double* w, double* total, const auto& part) const {
    const stan::math::nested_rev_autodiff scope;
    const Index count = size_ + problem_.likelihood.parameters.size();
    const std::size_t first = tape.new_slots(count);
    part(problem_.likelihood.along_both({theta_.data, size_}, first, v, w)).grad();
    std::transform(total, total + count, tape.adjoints() + first, total, std::plus());
  }

  // Sets column j of W's blocks. The first also sets the objective and the gradient.
  void expand(Index j) {
    const stan::math::nested_rev_autodiff scope;
    const std::size_t first = tape.new_slots(size_);
    const Dual<var> f = problem_.likelihood.along({theta_.data, size_}, first, comb(j));
    const double* const adjoints = tape.adjoints() + first;
    f.d_.grad();
    std::transform(adjoints, adjoints + size_, w_.blocks.at(0, j), std::negate());
    if (j == 0) {
      tape.zero_adjoints();
      f.val_.grad();
      std::transform(adjoints, adjoints + size_, a_.data, gradient_.data, std::minus());
      objective_ = f.val_.val() - dot(a_, theta_) / 2;
    }
  }

  // False if the posterior is not finite there.
  bool move_to(Column from, double length, Column step) {
    const Scratch scratch;
    for (Index i = 0; i < size_; ++i) {
      a_.data[i] = from.data[i] + length * step.data[i];
    }
    host::copy_panel(k_times(a_), theta_);
    expand(0);
    return std::isfinite(objective_) && all_finite(gradient_.data, size_);
  }

  // A ridge keeps a bounded where K is singular. The search then starts as near as the prior
  // allows.
  void move_to_start() {
    const Scratch scratch;
    const Column a = new_column();
    const auto& start = problem_.controls.start;
    if (start && host::dot(start->data, start->data, size_) > 0) {
      const host::Panel<double> ridged = host::arena_panel(k_);
      for (Index i = 0; i < size_; ++i) {
        ridged(i, i) += k_(i, i) > 0 ? 1e-8 * k_(i, i) : 1;
      }
      std::copy_n(start->data, size_, a.data);
      host::Factors::of("", host::MatrixForm::general, {ridged.data, size_, size_}).solve(a, false);
    }
    if (!move_to(a, 0, a)) {
      fail("starts where the log likelihood or its gradient is not finite");
    }
  }

  [[noreturn]] void fail(const std::string& why) const {
    reject_argument(problem_.function, "The search for the mode", why + "!");
  }

  host::ConstPanel k_root() {
    if (k_root_.empty()) {
      k_root_.resize(k_.size());
      if (!semidefinite_root(k_, {k_root_.data(), size_, size_})) {
        reject_argument(problem_.function, "The covariance", "is not positive semidefinite!");
      }
    }
    return {k_root_.data(), size_, size_};
  }

  // Nothing where the posterior is not concave.
  std::optional<Curvature> factorise() {
    const LaplaceControls& controls = problem_.controls;
    if (controls.solver == 3) {
      return Curvature::by_elimination(k_, w_);
    }
    if (controls.solver == 1) {
      if (auto curvature = Curvature::by_root_of_w(k_, w_)) {
        return curvature;
      }
      if (!controls.allows_fallback) {
        fail("met a likelihood that is not log concave, which solver 1 needs");
      }
    }
    return Curvature::by_root_of_k(k_, w_, k_root());
  }

  Column newton_step(const Curvature& curvature) const {
    const Column step = host::arena_panel(gradient_);
    curvature.solve(step);
    return step;
  }

  // Where Newton's step may lead downhill, a diagonal that bounds W from above gives one that
  // climbs.
  Column cautious_step() const {
    const BlockDiagonal bound{new_column()};
    for (Index j = 0; j < problem_.block_size; ++j) {
      for (Index i = 0; i < size_; ++i) {
        bound.blocks(i, 0) += std::abs(w_.blocks(i, j));
      }
    }
    const auto curvature = Curvature::by_root_of_w(k_, bound);
    if (!curvature) {
      reject_argument(problem_.function, "The covariance", "is not positive semidefinite!");
    }
    return newton_step(*curvature);
  }

  // Halves the step until it gains some of what its slope promises. A likelihood may reject the
  // far end of a long step.
  void search_line(Column step, double slope) {
    constexpr int most_halvings = 200;
    const int last = std::min(problem_.controls.max_line_steps, most_halvings);
    const Column from = host::arena_panel(a_);
    const double before = objective_;
    for (int halvings = 0; halvings <= last; ++halvings) {
      const double length = std::ldexp(1, -halvings);
      try {
        if (move_to(from, length, step) &&
            (halvings == last || is_near_ || objective_ >= before + 1e-4 * length * slope)) {
          return;
        }
      } catch (const std::domain_error&) {
        if (halvings == last) {
          throw;
        }
      }
    }
    fail("reached a point where the log likelihood or its gradient is not finite");
  }

  Curvature find() {
    move_to_start();
    double last_norm = inf;
    for (int steps = 0;; ++steps) {
      for (Index j = 1; j < problem_.block_size; ++j) {
        expand(j);
      }
      if (!all_finite(w_.blocks.data, w_.blocks.size())) {
        fail("met a Hessian that is not finite");
      }
      // Near the mode a gradient that has stopped shrinking is all rounding.
      const double norm = std::sqrt(dot(gradient_, gradient_));
      if (norm <= problem_.controls.tolerance || (is_near_ && norm >= last_norm)) {
        const std::optional<Curvature> curvature = factorise();
        if (!curvature) {
          fail("ended at a point that is not a maximum");
        }
        return *curvature;
      }
      if (steps == problem_.controls.max_steps) {
        fail("used max_num_steps, and its gradient is still " + to_text(norm));
      }
      last_norm = norm;
      const Scratch scratch;
      const std::optional<Curvature> curvature = factorise();
      Column step = curvature ? newton_step(*curvature) : cautious_step();
      double slope = dot(gradient_, k_times(step));
      // A gain this small is lost in the objective's rounding, and needs no line search.
      is_near_ = curvature && std::abs(slope) <= 1e-8 + 1e-13 * std::abs(objective_);
      if (slope < 0 && !is_near_) {
        step = cautious_step();
        slope = dot(gradient_, k_times(step));
      }
      search_line(step, slope);
    }
  }

  const LaplaceProblem& problem_;
  host::ConstPanel k_;
  Index size_ = k_.rows;
  std::vector<double> k_root_;
  Column a_ = new_column();
  Column theta_ = new_column();
  Column gradient_ = new_column();
  BlockDiagonal w_{host::arena_zeros(size_, problem_.block_size)};
  double objective_ = 0;
  bool is_near_ = false;
  Curvature curvature_;
};

}  // namespace detail

GEMEL_API double laplace_value(const LaplaceProblem& problem) {
  const Scratch scratch;
  return detail::LaplaceMode(problem).log_marginal();
}

GEMEL_API var laplace_variable(const LaplaceProblem& problem) {
  const host::DenseOperand& k = problem.covariance;
  const Span<Slot> parameters = problem.likelihood.parameters;
  const host::Panel<double> by_k = host::arena_zeros(k.slots ? k.rows : 0, k.cols);
  const host::Panel<double> jet = host::arena_zeros(1 + parameters.size(), 1);
  {
    const Scratch scratch;
    const detail::LaplaceMode mode(problem);
    jet(0, 0) = mode.log_marginal();
    mode.differentiate(by_k, jet.data + 1);
  }
  const var result = record_jets(jet, 1, parameters).element(0);
  if (k.slots) {
    link(*k.slots, {by_k.data}, Slots::only(result.slot()), k.size());
  }
  return result;
}

GEMEL_API void laplace_draw(const LaplaceProblem& problem, double* draws) {
  const Scratch scratch;
  detail::LaplaceMode(problem).draw(draws);
}

}  // namespace gemel
#endif
