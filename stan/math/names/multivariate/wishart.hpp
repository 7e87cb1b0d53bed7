// The Wishart and inverse Wishart distributions, of a matrix or of its Cholesky factor.
#pragma once

#include <stan/math/formulas/functions/gamma_products.hpp>
#include <stan/math/names/matrix/reductions.hpp>
#include <stan/math/names/multivariate/factors.hpp>
#include <stan/math/names/transforms/positive_definite.hpp>
#include <stan/math/random/beta.hpp>
#include <stan/math/random/normal.hpp>

namespace gemel {

inline void check_wishart_freedom(const char* function, double nu, Index size) {
  const auto least = static_cast<double>(size - 1);
  if (!(nu > least && nu < inf)) {
    reject_value(function, "Degrees of freedom parameter", {}, nu, "finite and greater than {}",
                 least);
  }
}

// Under propto these keep some constants, as Stan Math's do: the forms for factors drop only the
// terms in nu alone, and the inverse form with a parameter for a scale drops only lmgamma.
template <bool propto, bool inverse, bool is_factor, class W, class Nu, class S>
auto wishart_log_density(const char* function, const W& w, const Nu& nu, const S& s) {
  const ScratchFor<W, Nu, S> scratch;
  const auto l_w = factor_of<is_factor>(function, "Random variable", w);
  const auto l_s = factor_of<is_factor>(function, "Scale parameter", s);
  stan::math::check_size_match(function, "Rows of the random variable", l_w.rows(),
                               "rows of the scale parameter", l_s.rows());
  check_wishart_freedom(function, plain_value(nu), l_w.rows());
  constexpr bool keeps_power_of_two = inverse && !is_factor && Active<S>;
  constexpr bool keeps_all = keeps_power_of_two || (is_factor && is_kept<propto, W, Nu, S>);
  constexpr double side = inverse ? -1 : 1;
  const auto size = static_cast<double>(l_w.rows());
  ResultScalar<W, Nu, S> total = 0.0;
  if constexpr (keeps_all || is_kept<propto, W, S>) {
    if constexpr (inverse) {
      total -= 0.5 * stan::math::sum(squared_distances(l_w, l_s));
    } else {
      total -= 0.5 * stan::math::sum(squared_distances(l_s, l_w));
    }
  }
  if constexpr (keeps_all || is_kept<propto, W, Nu>) {
    // The Jacobian of L L' adds size - i to the power of diagonal element i.
    total +=
        weighted_logs(l_w.diagonal(), side * nu - 1.0 - (is_factor ? 0 : size), is_factor ? -1 : 0);
  }
  if constexpr (keeps_all || is_kept<propto, S, Nu>) {
    total -= weighted_logs(l_s.diagonal(), side * nu);
  }
  if constexpr (keeps_power_of_two || is_kept<propto, Nu>) {
    total -= (0.5 * nu - (is_factor ? 1.0 : 0.0)) * (size * log_two);
  }
  if constexpr (is_kept<propto, Nu>) {
    total -= elementwise<Lmgamma>(function, size, 0.5 * nu);
  }
  return total;
}

// Bartlett's decomposition: for a unit scale, a draw is A A' with A lower triangular. With the
// degrees of freedom in reverse order it is A' A, whose inverse has the factor inverse(A).
template <bool inverse, bool is_factor>
Eigen::MatrixXd draw_wishart(const char* function, double nu, const auto& s, auto& rng) {
  const Scratch scratch;
  const auto l_s = factor_of<is_factor>(function, "Scale parameter", s);
  const Index size = l_s.rows();
  check_wishart_freedom(function, nu, size);
  Eigen::MatrixXd a = Eigen::MatrixXd::Zero(size, size);
  for (Index j = 0; j < size; ++j) {
    const double freedom = nu - static_cast<double>(inverse ? size - 1 - j : j);
    a(j, j) = sqrt_two * exp(0.5 * log_gamma_variate(rng, 0.5 * freedom));
    for (Index i = j + 1; i < size; ++i) {
      a(i, j) = NormalGenerator::draw(rng, 0, 1);
    }
  }
  Eigen::MatrixXd l = l_s;
  if constexpr (inverse) {
    host::solve_triangular(host::Triangle{host::panel_of(span_of(a))}.transposed(),
                           host::Panel<double>{l.data(), size, size}.transposed());
  } else {
    host::multiply_values(span_of(l_s), span_of(a), l.data());
  }
  return is_factor ? l : times_transpose(function, l);
}

}  // namespace gemel

namespace stan::math {

template <bool propto = false>
auto wishart_lpdf(const gemel::MatrixLike auto& w, const gemel::Real auto& nu,
                  const gemel::MatrixLike auto& s) {
  return gemel::wishart_log_density<propto, false, false>("wishart_lpdf", w, nu, s);
}

auto wishart_rng(double nu, const gemel::MatrixLike auto& s, auto& rng) {
  return gemel::draw_wishart<false, false>("wishart_rng", nu, s, rng);
}

template <bool propto = false>
auto wishart_cholesky_lpdf(const gemel::MatrixLike auto& w, const gemel::Real auto& nu,
                           const gemel::MatrixLike auto& s) {
  return gemel::wishart_log_density<propto, false, true>("wishart_cholesky_lpdf", w, nu, s);
}

auto wishart_cholesky_rng(double nu, const gemel::MatrixLike auto& s, auto& rng) {
  return gemel::draw_wishart<false, true>("wishart_cholesky_rng", nu, s, rng);
}

template <bool propto = false>
auto inv_wishart_lpdf(const gemel::MatrixLike auto& w, const gemel::Real auto& nu,
                      const gemel::MatrixLike auto& s) {
  return gemel::wishart_log_density<propto, true, false>("inv_wishart_lpdf", w, nu, s);
}

auto inv_wishart_rng(double nu, const gemel::MatrixLike auto& s, auto& rng) {
  return gemel::draw_wishart<true, false>("inv_wishart_rng", nu, s, rng);
}

template <bool propto = false>
auto inv_wishart_cholesky_lpdf(const gemel::MatrixLike auto& w, const gemel::Real auto& nu,
                               const gemel::MatrixLike auto& s) {
  return gemel::wishart_log_density<propto, true, true>("inv_wishart_cholesky_lpdf", w, nu, s);
}

auto inv_wishart_cholesky_rng(double nu, const gemel::MatrixLike auto& s, auto& rng) {
  return gemel::draw_wishart<true, true>("inv_wishart_cholesky_rng", nu, s, rng);
}

}  // namespace stan::math
