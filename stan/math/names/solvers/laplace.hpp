// The embedded Laplace approximation, for a likelihood ll(theta, args..., msgs) and a covariance
// function cov(args..., msgs).
#pragma once

#include <stan/math/names/checks.hpp>
#include <stan/math/names/matrix/structure_checks.hpp>
#include <stan/math/random/normal.hpp>
#include <stan/math/solvers/arguments.hpp>
#include <stan/math/solvers/laplace.hpp>

#include <ostream>
#include <stdexcept>
#include <tuple>

namespace gemel {

// Only a gradient needs third derivatives, which are slow to compile.
template <bool is_taped, class F, class... Args>
class BoundLikelihood final : public LatentLikelihood {
  using Second = Dual<Dual<var>>;

 public:
  BoundLikelihood(const F& f, std::ostream* msgs, const Args&... args)
      : f_(f), msgs_(msgs), arguments_(args...) {
    parameters = arguments_.slots();
  }

  Dual<var> along(Span<double> theta, std::size_t first, const double* v) override {
    return run(seeded(theta, first, v), arguments_.values());
  }

  Second along_both(Span<double> theta, std::size_t first, const double* v,
                    const double* w) override {
    if constexpr (is_taped) {
      const auto inner = seeded(theta, first, v);
      Eigen::Matrix<Second, Dynamic, 1> x(theta.size());
      for (Index i = 0; i < x.size(); ++i) {
        x[i] = {inner[i], w[i]};
      }
      const auto promote = [](const auto&... args) {
        return map_arguments([](const var& s) { return Second(s); }, args...);
      };
      return run(x, std::apply(promote, arguments_.vars_at(first + x.size())));
    } else {
      throw std::logic_error("A likelihood bound for its value was differentiated");
    }
  }

 private:
  static auto seeded(Span<double> theta, std::size_t first, const double* v) {
    Eigen::Matrix<Dual<var>, Dynamic, 1> x(theta.size());
    for (Index i = 0; i < x.size(); ++i) {
      x[i] = {var(theta[i], AtSlot{first + i}), v[i]};
    }
    return x;
  }

  auto run(const auto& theta, const auto& arguments) const {
    return std::apply([&](const auto&... args) { return f_(theta, args..., msgs_); }, arguments);
  }

  const F& f_;
  std::ostream* msgs_;
  HeldArguments<false, Args...> arguments_;
};

// The options are theta_init, tol, max_steps, solver, max_steps_linesearch and allow_fallback, or
// an empty tuple for the defaults.
template <Tuple Options>
LaplaceControls laplace_controls(const Options& options) {
  if constexpr (std::tuple_size_v<Options> == 0) {
    return {};
  } else {
    const auto& [start, tolerance, max_steps, solver, max_line_steps, fallback] = options;
    return {plain_span(start), plain_value(tolerance), max_steps, solver,
            max_line_steps,    fallback != 0};
  }
}

// Calls solve(problem) while the parts of the problem live.
template <bool is_taped, class F, class... Args>
auto with_laplace(const auto& solve, const char* function, const F& ll,
                  const std::tuple<Args...>& ll_args, int block_size, const auto& cov,
                  const auto& cov_args, const auto& options, std::ostream* msgs) {
  const Scratch<!is_taped> scratch;
  const auto k = std::apply(
      [&](const auto&... args) { return stan::math::eval(cov(args..., msgs)); }, cov_args);
  auto likelihood = std::apply(
      [&](const auto&... args) {
        return BoundLikelihood<is_taped, F, Bare<Args>...>(ll, msgs, args...);
      },
      ll_args);
  return solve(LaplaceProblem{function, likelihood, host::dense_operand(span_of(k)), block_size,
                              laplace_controls(options)});
}

template <class Args, class CovArgs>
auto latent_marginal(const char* function, const auto& ll, const Args& ll_args, int block_size,
                     const auto& cov, const CovArgs& cov_args, const auto& options,
                     std::ostream* msgs) {
  using S = DeepScalar<Args, CovArgs>;
  static_assert(!Forward<S>,
                "The laplace_* functions have no forward mode, so no autodiff Hessian");
  if constexpr (Forward<S>) {
    return S();  // so that the error above is the only one
  } else if constexpr (Var<S>) {
    return with_laplace<true>(laplace_variable, function, ll, ll_args, block_size, cov, cov_args,
                              options, msgs);
  } else {
    return with_laplace<false>(laplace_value, function, ll, ll_args, block_size, cov, cov_args,
                               options, msgs);
  }
}

Eigen::VectorXd latent_draw(const char* function, const auto& ll, const auto& ll_args,
                            int block_size, const auto& cov, const auto& cov_args,
                            const auto& options, auto& rng, std::ostream* msgs) {
  const auto draw = [&](const LaplaceProblem& problem) {
    Eigen::VectorXd theta(problem.covariance.rows);
    for (double& x : theta) {
      x = NormalGenerator::draw(rng, 0, 1);
    }
    laplace_draw(problem, theta.data());
    return theta;
  };
  const auto value = [](const auto& x) { return plain_value(x); };
  return with_laplace<false>(draw, function, ll, map_active(value, ll_args), block_size, cov,
                             map_active(value, cov_args), options, msgs);
}

}  // namespace gemel

namespace stan::math {

template <gemel::Vector T>
auto generate_laplace_options(const T& theta_init) {
  const gemel::LaplaceControls defaults;
  return std::tuple(gemel::Plain<T>(theta_init), defaults.tolerance, defaults.max_steps,
                    defaults.solver, defaults.max_line_steps, int{defaults.allows_fallback});
}

inline auto generate_laplace_options(int dimension) {
  validate_non_negative_index("generate_laplace_options", "dimension", dimension);
  return generate_laplace_options(Eigen::VectorXd::Zero(dimension));
}

auto laplace_marginal(const auto& ll, const auto& ll_args, int hessian_block_size, const auto& cov,
                      const auto& cov_args, std::ostream* msgs) {
  return gemel::latent_marginal("laplace_marginal", ll, ll_args, hessian_block_size, cov, cov_args,
                                std::tuple(), msgs);
}

auto laplace_marginal_tol(const auto& ll, const auto& ll_args, int hessian_block_size,
                          const auto& cov, const auto& cov_args, const auto& options,
                          std::ostream* msgs) {
  return gemel::latent_marginal("laplace_marginal_tol", ll, ll_args, hessian_block_size, cov,
                                cov_args, options, msgs);
}

Eigen::VectorXd laplace_latent_rng(const auto& ll, const auto& ll_args, int hessian_block_size,
                                   const auto& cov, const auto& cov_args, auto& rng,
                                   std::ostream* msgs) {
  return gemel::latent_draw("laplace_latent_rng", ll, ll_args, hessian_block_size, cov, cov_args,
                            std::tuple(), rng, msgs);
}

Eigen::VectorXd laplace_latent_tol_rng(const auto& ll, const auto& ll_args, int hessian_block_size,
                                       const auto& cov, const auto& cov_args, const auto& options,
                                       auto& rng, std::ostream* msgs) {
  return gemel::latent_draw("laplace_latent_tol_rng", ll, ll_args, hessian_block_size, cov,
                            cov_args, options, rng, msgs);
}

}  // namespace stan::math
