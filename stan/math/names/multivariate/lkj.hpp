// The LKJ distribution of correlation matrices: Lewandowski, Kurowicka and Joe (2009).
#pragma once

#include <stan/math/formulas/functions/gamma.hpp>
#include <stan/math/names/multivariate/factors.hpp>

namespace gemel {

template <Real Eta>
ResultScalar<Eta> lkj_log_constant(const char* function, const Eta& eta, Index size) {
  ResultScalar<Eta> total = 0.0;
  const auto top = eta + 0.5 * static_cast<double>(size - 1);
  for (Index k = 1; k < size; ++k) {
    const double half = 0.5 * static_cast<double>(k);
    total += elementwise<Lgamma>(function, top) - elementwise<Lgamma>(function, top - half) -
             half * log_pi;
  }
  return total;
}

// The density is det(L L')^(eta - 1). That of L has the Jacobian too.
template <bool propto, bool is_factor, class L, class Eta>
ResultScalar<L, Eta> lkj_log_density(const char* function, const L& l, const Eta& eta) {
  check_rule(function, "Shape parameter", positive_finite, eta);
  ResultScalar<L, Eta> total = 0.0;
  if (const Index rest = l.rows() - 1; is_kept<propto, L, Eta> && rest > 0) {
    const double offset = is_factor ? static_cast<double>(rest - 3) : -2;
    total = weighted_log_diagonal(l.bottomRightCorner(rest, rest), 2.0 * eta + offset,
                                  is_factor ? -1 : 0);
  }
  if constexpr (is_kept<propto, Eta>) {
    total += lkj_log_constant(function, eta, l.rows());
  }
  return total;
}

}  // namespace gemel

namespace stan::math {

template <bool propto = false, gemel::MatrixLike L, gemel::Real Eta>
auto lkj_corr_cholesky_lpdf(const L& l, const Eta& eta) {
  constexpr const char* function = "lkj_corr_cholesky_lpdf";
  const gemel::ScratchFor<L, Eta> scratch;
  return gemel::lkj_log_density<propto, true>(
      function, gemel::given_factor(function, "Random variable", l), eta);
}

template <bool propto = false, gemel::MatrixLike Y, gemel::Real Eta>
auto lkj_corr_lpdf(const Y& y, const Eta& eta) {
  constexpr const char* function = "lkj_corr_lpdf";
  const gemel::ScratchFor<Y, Eta> scratch;
  const auto correlation = gemel::matrix_view(y);
  check_corr_matrix(function, "Random variable", correlation);
  return gemel::lkj_log_density<propto, false>(function,
                                               gemel::computed_factor(function, correlation), eta);
}

}  // namespace stan::math
