// The multivariate Student-t distribution.
#pragma once

#include <stan/math/formulas/distributions/multi_student_t.hpp>
#include <stan/math/names/multivariate/location_scale.hpp>
#include <stan/math/random/beta.hpp>

namespace gemel {

// From each observation's squared distance, and a factor of the scale matrix.
template <bool propto, class L>
auto student_t_from_squares(const char* function, const auto& squares, const auto& nu, const L& l) {
  auto total =
      log_density<StudentTByDistance, propto>(function, squares, nu, static_cast<double>(l.rows()));
  if constexpr (is_kept<propto, L>) {
    total -= static_cast<double>(squares.size()) * weighted_logs(l.diagonal());
  }
  return total;
}

constexpr const char* scale_matrix_name(bool is_factor) {
  return is_factor ? "Cholesky factor of the scale" : "Scale parameter";
}

template <bool propto, bool is_factor, class Y, class Nu, class Mu, class Sigma>
auto multi_student_t_log_density(const char* function, const Y& y, const Nu& nu, const Mu& mu,
                                 const Sigma& sigma) {
  const ScratchFor<Y, Nu, Mu, Sigma> scratch;
  const auto l = factor_of<is_factor>(function, scale_matrix_name(is_factor), sigma);
  const auto squares = squared_distances(l, residual_columns(function, y, mu, l.rows()));
  return student_t_from_squares<propto>(function, squares, nu, l);
}

template <bool is_factor>
auto draw_multi_student_t(const char* function, double nu, const auto& mu, const auto& sigma,
                          auto& rng) {
  const Scratch scratch;
  check_rule(function, "Degrees of freedom parameter", positive_finite, nu);
  const auto l = factor_of<is_factor>(function, scale_matrix_name(is_factor), sigma);
  return draw_around(function, mu, span_of(l), rng,
                     [&] { return exp(0.5 * (log(0.5 * nu) - log_gamma_variate(rng, 0.5 * nu))); });
}

}  // namespace gemel

namespace stan::math {

template <bool propto = false>
auto multi_student_t_lpdf(const gemel::Vectors auto& y, const gemel::Real auto& nu,
                          const gemel::Vectors auto& mu, const gemel::MatrixLike auto& sigma) {
  return gemel::multi_student_t_log_density<propto, false>("multi_student_t_lpdf", y, nu, mu,
                                                           sigma);
}

template <bool propto = false>
auto multi_student_t_cholesky_lpdf(const gemel::Vectors auto& y, const gemel::Real auto& nu,
                                   const gemel::Vectors auto& mu, const gemel::MatrixLike auto& l) {
  return gemel::multi_student_t_log_density<propto, true>("multi_student_t_cholesky_lpdf", y, nu,
                                                          mu, l);
}

auto multi_student_t_rng(double nu, const gemel::Vectors auto& mu,
                         const gemel::MatrixLike auto& sigma, auto& rng) {
  return gemel::draw_multi_student_t<false>("multi_student_t_rng", nu, mu, sigma, rng);
}

auto multi_student_t_cholesky_rng(double nu, const gemel::Vectors auto& mu,
                                  const gemel::MatrixLike auto& l, auto& rng) {
  return gemel::draw_multi_student_t<true>("multi_student_t_cholesky_rng", nu, mu, l, rng);
}

}  // namespace stan::math
