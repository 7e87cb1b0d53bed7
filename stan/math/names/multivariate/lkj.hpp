// The LKJ distribution of correlation matrices: Lewandowski, Kurowicka and Joe (2009).
#pragma once

#include <stan/math/formulas/distributions/lognormal.hpp>
#include <stan/math/formulas/functions/gamma_ratio.hpp>
#include <stan/math/names/multivariate/factors.hpp>
#include <stan/math/names/transforms/positive_definite.hpp>
#include <stan/math/random/beta.hpp>

namespace gemel {

template <Real Eta>
ResultScalar<Eta> lkj_log_constant(const char* function, const Eta& eta, Index size) {
  ResultScalar<Eta> total = 0.0;
  for (Index k = 1; k < size; ++k) {
    const double half = 0.5 * static_cast<double>(k);
    const auto shape = eta + 0.5 * static_cast<double>(size - 1 - k);
    total += elementwise<LgammaStep>(function, shape, half) - half * log_pi;
  }
  return total;
}

// The density is det(L L')^(eta - 1), which needs L's diagonal alone. That of L has the Jacobian
// too.
template <bool propto, bool is_factor, class L, class Eta>
ResultScalar<L, Eta> lkj_log_density(const char* function, const L& diagonal, const Eta& eta) {
  check_rule(function, "Shape parameter", positive_finite, eta);
  ResultScalar<L, Eta> total = 0.0;
  if (const Index rest = diagonal.size() - 1; is_kept<propto, L, Eta> && rest > 0) {
    const double offset = is_factor ? static_cast<double>(rest - 3) : -2;
    total = weighted_logs(diagonal.tail(rest), 2.0 * eta + offset, is_factor ? -1 : 0);
  }
  if constexpr (is_kept<propto, Eta>) {
    total += lkj_log_constant(function, eta, diagonal.size());
  }
  return total;
}

// The partial correlations are independent, and each is a symmetric beta variate on (-1, 1).
Eigen::MatrixXd draw_lkj_factor(const char* function, Index size, double eta, auto& rng) {
  check_rule(function, "Size", nonnegative, size);
  check_rule(function, "Shape parameter", positive_finite, eta);
  Eigen::VectorXd x(size * (size - 1) / 2);
  for (Index j = 0; j < size; ++j) {
    const double shape = eta + 0.5 * static_cast<double>(size - 2 - j);
    for (Index i = j + 1; i < size; ++i) {
      x[CorrelationFactor<false>::place(size, i, j)] =
          0.5 * BetaGenerator::draw_log_odds(rng, shape, shape);
    }
  }
  return constrain_alone<CorrelationFactor<false>, Dynamic>(function, x, size);
}

}  // namespace gemel

namespace stan::math {

template <bool propto = false, gemel::MatrixLike L, gemel::Real Eta>
auto lkj_corr_cholesky_lpdf(const L& l, const Eta& eta) {
  constexpr const char* function = "lkj_corr_cholesky_lpdf";
  const gemel::ScratchFor<L, Eta> scratch;
  return gemel::lkj_log_density<propto, true>(
      function, gemel::given_factor(function, "Random variable", l).diagonal(), eta);
}

template <bool propto = false, gemel::MatrixLike Y, gemel::Real Eta>
auto lkj_corr_lpdf(const Y& y, const Eta& eta) {
  constexpr const char* function = "lkj_corr_lpdf";
  const gemel::ScratchFor<Y, Eta> scratch;
  const auto correlation = gemel::matrix_view(y);
  check_corr_matrix(function, "Random variable", correlation);
  return gemel::lkj_log_density<propto, false>(
      function, gemel::computed_factor(function, "Correlation matrix", correlation).diagonal(),
      eta);
}

// Lognormal standard deviations, and an LKJ correlation matrix.
template <bool propto = false, gemel::MatrixLike Y, gemel::Vector Mu, gemel::Vector Sigma,
          gemel::Real Eta>
auto lkj_cov_lpdf(const Y& y, const Mu& mu, const Sigma& sigma, const Eta& eta) {
  constexpr const char* function = "lkj_cov_lpdf";
  const gemel::ScratchFor<Y, Mu, Sigma, Eta> scratch;
  const auto covariance = gemel::matrix_view(y);
  const auto l = gemel::computed_factor(function, "Covariance matrix", covariance);
  const auto scales = sqrt(gemel::column_view(covariance.diagonal()));
  const auto unit_diagonal =
      gemel::elementwise<gemel::Divide>(function, gemel::column_view(l.diagonal()), scales);
  return gemel::log_density<gemel::Lognormal, propto>(function, scales, mu, sigma) +
         gemel::lkj_log_density<propto, false>(function, unit_diagonal, eta);
}

Eigen::MatrixXd lkj_corr_cholesky_rng(gemel::Index size, double eta, auto& rng) {
  return gemel::draw_lkj_factor("lkj_corr_cholesky_rng", size, eta, rng);
}

Eigen::MatrixXd lkj_corr_rng(gemel::Index size, double eta, auto& rng) {
  constexpr const char* function = "lkj_corr_rng";
  return gemel::times_transpose(function, gemel::draw_lkj_factor(function, size, eta, rng));
}

}  // namespace stan::math
