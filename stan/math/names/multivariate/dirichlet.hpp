// The Dirichlet distribution.
#pragma once

#include <stan/math/formulas/functions/gamma.hpp>
#include <stan/math/names/matrix/reductions.hpp>
#include <stan/math/names/multivariate/arguments.hpp>
#include <stan/math/random/beta.hpp>

namespace gemel {

// One component's part of the log density.
struct DirichletComponent {
  static constexpr auto arguments =
      bundle(Arg{"Probabilities"}, Arg{"Prior sample sizes", positive_finite});

  static auto lpdf(auto theta, auto alpha) {
    const auto log_theta = log(theta);
    const auto inside = theta > 0;
    return terms(
        term<0, 1>(select(inside || alpha != 1, (alpha - 1) * log_theta, 0.0),
                   select(inside, (alpha - 1) / theta, 0.0), select(inside, log_theta, 0.0)),
        term<1>(-lgamma(alpha), -digamma(alpha)));
  }
};

// Gamma variates stay on the log scale until the largest is known, since all may underflow.
Eigen::VectorXd draw_dirichlet(const char* function, const Vector auto& alpha, auto& rng) {
  check_has_elements(function, "Prior sample sizes", alpha.size());
  check_rule(function, "Prior sample sizes", positive_finite, alpha);
  const Scratch scratch;
  Eigen::VectorXd theta = column_view(alpha);
  for (double& x : theta) {
    x = log_gamma_variate(rng, x);
  }
  const double top = theta.maxCoeff();
  for (double& x : theta) {
    x = exp(x - top);
  }
  return theta / theta.sum();
}

}  // namespace gemel

namespace stan::math {

template <bool propto = false, gemel::Vectors Theta, gemel::Vectors Alpha>
auto dirichlet_lpdf(const Theta& theta, const Alpha& alpha) {
  using namespace gemel;
  constexpr const char* function = "dirichlet_lpdf";
  const ScratchFor<Theta, Alpha> scratch;
  ResultScalar<Theta, Alpha> total = 0.0;
  for (std::size_t i = 0, count = vector_count(function, theta, alpha); i < count; ++i) {
    const auto point = span_of(vector_at(theta, i));
    const auto sizes = column_view(vector_at(alpha, i));
    gemel::check_simplex(function, vector_name<Theta>("Probabilities", i), values_in(point));
    total += log_density<DirichletComponent, propto>(function, view_of_span<1>(point), sizes);
    if constexpr (is_kept<propto, Alpha>) {
      total += elementwise<Lgamma>(function, sum(sizes));
    }
  }
  return total;
}

Eigen::VectorXd dirichlet_rng(const gemel::Vector auto& alpha, auto& rng) {
  return gemel::draw_dirichlet("dirichlet_rng", alpha, rng);
}

}  // namespace stan::math
