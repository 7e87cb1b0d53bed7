// The Dirichlet distribution.
#pragma once

#include <stan/math/formulas/distributions/dirichlet.hpp>
#include <stan/math/names/matrix/reductions.hpp>
#include <stan/math/names/multivariate/arguments.hpp>
#include <stan/math/random/beta.hpp>

namespace gemel {

// For a checked simplex, on either back end. The last two arguments are the first two as data.
template <bool propto, class Theta, class Alpha>
ResultScalar<Theta, Alpha> checked_dirichlet(const char* function, const Theta& theta,
                                             const Alpha& alpha, const auto& theta_values,
                                             const auto& alpha_values) {
  const auto components = log_density<DirichletComponent, propto>(function, theta, alpha);
  if constexpr (is_kept<propto, Alpha>) {
    const auto size = stan::math::sum(alpha);
    const auto plain = components + elementwise<Lgamma>(function, size);
    const double total = plain_value(size);
    return total < plain_lgamma_limit
               ? plain
               : with_accurate_value(
                     plain,
                     [&] {
                       const double rounding =
                           (sum_of<PartOfSummand<true>>(function, alpha_values, 2 * total) -
                            total) +
                           sum_of<PartOfSummand<false>>(function, alpha_values, 2 * total);
                       return sum_of<DirichletShare>(function, theta_values, alpha_values, total) +
                              rounding - log_poisson_peak(total) - log(total);
                     });
  } else {
    return components;
  }
}

template <bool propto, Vectors Theta, Vectors Alpha>
auto dirichlet_log_density(const char* function, const Theta& theta, const Alpha& alpha) {
  const ScratchFor<Theta, Alpha> scratch;
  ResultScalar<Theta, Alpha> total = 0.0;
  for (std::size_t i = 0, count = vector_count(function, theta, alpha); i < count; ++i) {
    const auto point = span_of(vector_at(theta, i));
    const auto sizes = span_of(vector_at(alpha, i));
    const Span<double> values = values_in(point);
    check_simplex(function, vector_name<Theta>("Probabilities", i), values);
    total += checked_dirichlet<propto>(function, view_of_span<1>(point), view_of_span<1>(sizes),
                                       view_of_span<1>(values), view_of_span<1>(values_in(sizes)));
  }
  return total;
}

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
  return gemel::dirichlet_log_density<propto>("dirichlet_lpdf", theta, alpha);
}

Eigen::VectorXd dirichlet_rng(const gemel::Vector auto& alpha, auto& rng) {
  return gemel::draw_dirichlet("dirichlet_rng", alpha, rng);
}

}  // namespace stan::math
