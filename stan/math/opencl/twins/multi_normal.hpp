// Twins of the multivariate normal and Student-t densities. A matrix for y or mu has a column for
// each vector.
#pragma once

#include <stan/math/names/multivariate/multi_normal.hpp>
#include <stan/math/names/multivariate/multi_student_t.hpp>
#include <stan/math/opencl/twins/algebra.hpp>

namespace gemel::opencl {

enum class ScaleForm { covariance, factor, precision };

// The squared distance of each observation from its location, and the diagonal of the matrix's
// Cholesky factor.
struct SquaredDistances {
  Tree squares;
  Tree diagonal;

  // A bad or infinite y or mu shows in the result.
  static std::optional<SquaredDistances> of(ScaleForm form, const Tree& y, const Tree& mu,
                                            const Tree& matrix) {
    const bool fits = y.rows() == matrix.rows() && mu.rows() == matrix.rows() &&
                      (y.cols() == mu.cols() || !y.is_matrix() || !mu.is_matrix());
    const Attempt l = fits && y.size() > 0 && mu.size() > 0
                          ? cholesky_factor_of(matrix, form == ScaleForm::factor)
                          : Attempt();
    if (!l) {
      return {};
    }
    // Taken first, so that the sweep adds its adjoint to the factor's, and not the other way round.
    const Tree diagonal = evaluated(l->diagonal());
    const Tree gaps = evaluated(y - mu);
    const bool by_product = form == ScaleForm::precision;
    const Attempt z = by_product
                          ? matrix_product_of(matrix, gaps)
                          : quotient_of(host::MatrixForm::lower, host::DivisorSide::left, *l, gaps);
    if (!z) {
      return {};
    }
    const Tree squares = reduced(*z * (by_product ? gaps : *z), Over::each_column);
    return is_all_finite(squares) ? std::optional(SquaredDistances{squares, diagonal})
                                  : std::nullopt;
  }
};

template <class T>
Computed<T> vectors_in_columns(const T& x) {
  const Tree tree = tree_of(x);
  return Computed<T>(tree.is_row_vector() ? tree.transposed() : tree);
}

// The density is from_squares(squares, l), where l has only its diagonal, or else on_cpu(y, mu,
// matrix).
template <class Result, class Y, class Mu, class M>
Result distance_twin(const char* pair, ScaleForm form, std::type_identity<Result>,
                     auto from_squares, auto on_cpu, const Y& y, const Mu& mu, const M& matrix) {
  const auto points = vectors_in_columns(y);
  const auto locations = vectors_in_columns(mu);
  const auto device = [&](const auto&... x) -> Attempt {
    const auto found = SquaredDistances::of(form, x...);
    if (!found) {
      return {};
    }
    const Eigen::DiagonalMatrix<ResultScalar<M>, Dynamic> l(
        host_column(host_matrix(Computed<M>(found->diagonal))));
    return tree_of(from_squares(Computed<Y, Mu, M>(found->squares), l));
  };
  // A lone vector is checked under its own name, and then serves every observation.
  const Index count = points.is_matrix() ? points.cols() : locations.cols();
  const auto listed = [&](const Shape& shape, const char* name, const auto& rule, const auto& x) {
    auto columns = host_columns(x);
    if (!shape.is_matrix()) {
      check_rule(pair, name, rule, host_column(x));
      columns.resize(count, host_column(x));
    }
    return columns;
  };
  const auto host = [&](const auto& at, const auto& around, const auto& m) {
    const auto observations = listed(points, "Random variable", not_nan, at);
    return on_cpu(observations, listed(locations, "Location parameter", finite, around), m);
  };
  return twin<Result>(pair, device, host, points, locations, matrix);
}

template <bool propto, class Y, class Mu, class M>
auto normal_twin(const char* pair, std::bool_constant<propto>, ScaleForm form, auto on_cpu,
                 const Y& y, const Mu& mu, const M& matrix) {
  using S = ResultScalar<Y, Mu, M>;
  const auto from_squares = [=](const auto& squares, const auto& l) {
    return normal_from_squares<propto>(scalar_of<S>(reduced(squares.tree())), l,
                                       form == ScaleForm::precision ? -1 : 1, squares.size());
  };
  return distance_twin(pair, form, std::type_identity<S>(), from_squares, on_cpu, y, mu, matrix);
}

template <bool propto, class Y, class Nu, class Mu, class M>
auto student_t_twin(const char* pair, std::bool_constant<propto>, ScaleForm form, auto on_cpu,
                    const Y& y, const Nu& nu, const Mu& mu, const M& matrix) {
  const auto from_squares = [&](const auto& squares, const auto& l) {
    return student_t_from_squares<propto>(pair, squares, nu, l);
  };
  return distance_twin(
      pair, form, std::type_identity<ResultScalar<Y, Nu, Mu, M>>(), from_squares,
      [&](const auto& at, const auto& around, const auto& m) { return on_cpu(at, nu, around, m); },
      y, mu, matrix);
}

}  // namespace gemel::opencl

namespace stan::math {

template <bool propto = false, gemel::Container Y, gemel::Container Mu, gemel::Container M>
  requires gemel::opencl::DeviceOperands<Y, Mu, M>
auto multi_normal_lpdf(const Y& y, const Mu& mu, const M& sigma) {
  using namespace gemel::opencl;
  return normal_twin(
      "multi_normal_lpdf", std::bool_constant<propto>(), ScaleForm::covariance,
      [](const auto&... x) { return math::multi_normal_lpdf<propto>(x...); }, y, mu, sigma);
}

template <bool propto = false, gemel::Container Y, gemel::Container Mu, gemel::Container M>
  requires gemel::opencl::DeviceOperands<Y, Mu, M>
auto multi_normal_cholesky_lpdf(const Y& y, const Mu& mu, const M& l) {
  using namespace gemel::opencl;
  return normal_twin(
      "multi_normal_cholesky_lpdf", std::bool_constant<propto>(), ScaleForm::factor,
      [](const auto&... x) { return math::multi_normal_cholesky_lpdf<propto>(x...); }, y, mu, l);
}

template <bool propto = false, gemel::Container Y, gemel::Container Mu, gemel::Container M>
  requires gemel::opencl::DeviceOperands<Y, Mu, M>
auto multi_normal_prec_lpdf(const Y& y, const Mu& mu, const M& omega) {
  using namespace gemel::opencl;
  return normal_twin(
      "multi_normal_prec_lpdf", std::bool_constant<propto>(), ScaleForm::precision,
      [](const auto&... x) { return math::multi_normal_prec_lpdf<propto>(x...); }, y, mu, omega);
}

template <bool propto = false, gemel::Container Y, gemel::Container Mu, gemel::Container M>
  requires gemel::opencl::DeviceOperands<Y, Mu, M>
auto multi_student_t_lpdf(const Y& y, const gemel::Real auto& nu, const Mu& mu, const M& sigma) {
  using namespace gemel::opencl;
  return student_t_twin(
      "multi_student_t_lpdf", std::bool_constant<propto>(), ScaleForm::covariance,
      [](const auto&... x) { return math::multi_student_t_lpdf<propto>(x...); }, y, nu, mu, sigma);
}

template <bool propto = false, gemel::Container Y, gemel::Container Mu, gemel::Container M>
  requires gemel::opencl::DeviceOperands<Y, Mu, M>
auto multi_student_t_cholesky_lpdf(const Y& y, const gemel::Real auto& nu, const Mu& mu,
                                   const M& l) {
  using namespace gemel::opencl;
  return student_t_twin(
      "multi_student_t_cholesky_lpdf", std::bool_constant<propto>(), ScaleForm::factor,
      [](const auto&... x) { return math::multi_student_t_cholesky_lpdf<propto>(x...); }, y, nu, mu,
      l);
}

}  // namespace stan::math
