// Covariance and correlation matrices, as L L' for a Cholesky factor L.
#pragma once

#include <stan/math/cpu/cholesky.hpp>
#include <stan/math/cpu/line_products.hpp>
#include <stan/math/names/transforms/cholesky.hpp>

#include <algorithm>

namespace gemel {

// L L', exactly symmetric. The factors' transforms supply the Jacobian of this stage.
struct FactorTimesTranspose {
  static RowsAndCols result_size(const char*, RowsAndCols x) { return x; }

  template <class T>
  static T run(Mapping<T>& m) {
    LowerSelfProduct::values(m.y, m.x);
    return 0.0;
  }

  static void pull_back(const Mapping<double>& m, MappingAdjoints adjoint) {
    std::fill_n(adjoint.x, m.x.size(), 0.0);
    LowerSelfProduct::add_adjoint({adjoint.y, m.rows, m.rows}, {m.x, adjoint.x});
  }
};

auto times_transpose(const char* function, const Container auto& factor) {
  return constrain_alone<FactorTimesTranspose, Dynamic>(function, factor);
}

template <class Factor>
auto unconstrain_factored(const char* function, const Container auto& y, StructureCheck* check) {
  check_declared(function, "Constrained variable", y, check);
  return map_matrices(function, y, [&](const auto& each) {
    return unconstrain<Factor, 1>(function, host::cholesky(function, "Matrix", each));
  });
}

}  // namespace gemel

namespace stan::math {

template <bool jacobian>
auto cov_matrix_constrain(const gemel::Container auto& x, gemel::Index size, gemel::Real auto& lp) {
  constexpr const char* function = "cov_matrix_constrain";
  return gemel::times_transpose(
      function, gemel::constrain<gemel::CovarianceFactor<true>, Eigen::Dynamic, jacobian>(
                    function, x, lp, size, size));
}

auto cov_matrix_constrain(const gemel::Container auto& x, gemel::Index size) {
  double unused = 0;
  return cov_matrix_constrain<false>(x, size, unused);
}

auto cov_matrix_free(const gemel::Container auto& y) {
  return gemel::unconstrain_factored<gemel::CovarianceFactor<true>>("cov_matrix_free", y,
                                                                    gemel::check_cov_matrix);
}

template <bool jacobian>
auto corr_matrix_constrain(const gemel::Container auto& x, gemel::Index size,
                           gemel::Real auto& lp) {
  constexpr const char* function = "corr_matrix_constrain";
  return gemel::times_transpose(
      function, gemel::constrain<gemel::CorrelationFactor<true>, Eigen::Dynamic, jacobian>(
                    function, x, lp, size));
}

auto corr_matrix_constrain(const gemel::Container auto& x, gemel::Index size) {
  double unused = 0;
  return corr_matrix_constrain<false>(x, size, unused);
}

auto corr_matrix_free(const gemel::Container auto& y) {
  return gemel::unconstrain_factored<gemel::CorrelationFactor<true>>("corr_matrix_free", y,
                                                                     gemel::check_corr_matrix);
}

}  // namespace stan::math
