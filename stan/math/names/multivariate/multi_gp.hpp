// Gaussian processes that share a kernel: row i of y is normal with covariance sigma / w[i].
#pragma once

#include <stan/math/names/multivariate/multi_normal.hpp>

namespace gemel {

template <bool propto, bool is_factor, class Y, class Sigma, class W>
auto multi_gp_log_density(const char* function, const Y& y, const Sigma& sigma, const W& w) {
  const ScratchFor<Y, Sigma, W> scratch;
  const auto l = factor_of<is_factor>(
      function, is_factor ? "Cholesky factor of the kernel" : "Kernel matrix", sigma);
  const auto rows = matrix_view(y);
  const auto weights = column_view(w);
  stan::math::check_size_match(function, "Columns of the random variable", y.cols(),
                               "rows of the kernel", l.rows());
  stan::math::check_size_match(function, "Rows of the random variable", y.rows(), "Inverse scales",
                               w.size());
  check_rule(function, "Random variable", finite, rows);
  check_rule(function, "Inverse scales", positive_finite, weights);
  const auto squares =
      sum_of<Multiply>(function, weights, squared_distances(l, matrix_view(rows.transpose())));
  auto total = normal_from_squares<propto>(squares, l, 1, y.rows());
  if constexpr (is_kept<propto, W>) {
    total += 0.5 * static_cast<double>(y.cols()) * sum_of<Log>(function, weights);
  }
  return total;
}

}  // namespace gemel

namespace stan::math {

template <bool propto = false>
auto multi_gp_lpdf(const gemel::MatrixLike auto& y, const gemel::MatrixLike auto& sigma,
                   const gemel::Vector auto& w) {
  return gemel::multi_gp_log_density<propto, false>("multi_gp_lpdf", y, sigma, w);
}

template <bool propto = false>
auto multi_gp_cholesky_lpdf(const gemel::MatrixLike auto& y, const gemel::MatrixLike auto& l,
                            const gemel::Vector auto& w) {
  return gemel::multi_gp_log_density<propto, true>("multi_gp_cholesky_lpdf", y, l, w);
}

}  // namespace stan::math
