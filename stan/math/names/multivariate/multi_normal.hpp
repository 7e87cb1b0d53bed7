// The multivariate normal distribution.
#pragma once

#include <stan/math/names/multivariate/location_scale.hpp>

namespace gemel {

// From the sum of squared distances, and a factor of the covariance (side 1) or precision (-1).
template <bool propto, class Squares, class L>
Squares normal_from_squares(const Squares& squares, const L& l, double side, Index count) {
  Squares total = -0.5 * squares;
  if constexpr (is_kept<propto, L>) {
    total -= side * static_cast<double>(count) * weighted_logs(l.diagonal());
  }
  if constexpr (!propto) {
    total -= half_log_two_pi * static_cast<double>(count * l.rows());
  }
  return is_kept<propto, Squares> ? total : Squares(0.0);
}

constexpr const char* covariance_name(bool is_factor) {
  return is_factor ? "Cholesky factor of the covariance" : "Covariance parameter";
}

template <bool propto, bool is_factor, class Y, class Mu, class Sigma>
auto multi_normal_log_density(const char* function, const Y& y, const Mu& mu, const Sigma& sigma) {
  const ScratchFor<Y, Mu, Sigma> scratch;
  const auto l = factor_of<is_factor>(function, covariance_name(is_factor), sigma);
  const auto residuals = residual_columns(function, y, mu, l.rows());
  return normal_from_squares<propto>(stan::math::sum(squared_distances(l, residuals)), l, 1,
                                     residuals.cols());
}

template <bool is_factor>
auto draw_multi_normal(const char* function, const auto& mu, const auto& sigma, auto& rng) {
  const Scratch scratch;
  const auto l = factor_of<is_factor>(function, covariance_name(is_factor), sigma);
  return draw_around(function, mu, span_of(l), rng, [] { return 1.0; });
}

}  // namespace gemel

namespace stan::math {

template <bool propto = false>
auto multi_normal_lpdf(const gemel::Vectors auto& y, const gemel::Vectors auto& mu,
                       const gemel::MatrixLike auto& sigma) {
  return gemel::multi_normal_log_density<propto, false>("multi_normal_lpdf", y, mu, sigma);
}

template <bool propto = false>
auto multi_normal_cholesky_lpdf(const gemel::Vectors auto& y, const gemel::Vectors auto& mu,
                                const gemel::MatrixLike auto& l) {
  return gemel::multi_normal_log_density<propto, true>("multi_normal_cholesky_lpdf", y, mu, l);
}

template <bool propto = false, gemel::Vectors Y, gemel::Vectors Mu, gemel::MatrixLike Omega>
gemel::ResultScalar<Y, Mu, Omega> multi_normal_prec_lpdf(const Y& y, const Mu& mu,
                                                         const Omega& omega) {
  constexpr const char* function = "multi_normal_prec_lpdf";
  const gemel::ScratchFor<Y, Mu, Omega> scratch;
  const auto precision = gemel::matrix_view(omega);
  const auto l = gemel::computed_factor(function, "Precision matrix", precision);
  const auto residuals = gemel::residual_columns(function, y, mu, l.rows());
  const auto squares = gemel::sum_of<gemel::Multiply>(
      function, residuals, gemel::host::product(function, precision, residuals));
  // An infinite y gives infinities of both signs.
  if (gemel::is_kept<propto, Y, Mu, Omega> && !std::isfinite(gemel::plain_value(squares))) {
    return -gemel::inf;
  }
  return gemel::normal_from_squares<propto>(squares, l, -1, residuals.cols());
}

auto multi_normal_rng(const gemel::Vectors auto& mu, const gemel::MatrixLike auto& sigma,
                      auto& rng) {
  return gemel::draw_multi_normal<false>("multi_normal_rng", mu, sigma, rng);
}

auto multi_normal_cholesky_rng(const gemel::Vectors auto& mu, const gemel::MatrixLike auto& l,
                               auto& rng) {
  return gemel::draw_multi_normal<true>("multi_normal_cholesky_rng", mu, l, rng);
}

}  // namespace stan::math
