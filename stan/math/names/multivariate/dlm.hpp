// The Gaussian dynamic linear model: y(t) ~ normal(F' x(t), V) and x(t) ~ normal(G x(t - 1), W),
// from x(0) ~ normal(m0, C0). The Kalman filter is made of whole-matrix operations, each with its
// own adjoint.
#pragma once

#include <stan/math/cpu/division.hpp>
#include <stan/math/names/functions/operators.hpp>
#include <stan/math/names/matrix/reductions.hpp>
#include <stan/math/names/matrix/reshape.hpp>
#include <stan/math/names/multivariate/factors.hpp>

#include <algorithm>
#include <type_traits>

namespace gemel {

// Allows for eigenvalues that rounding has made slightly negative.
inline void check_semidefinite(const char* function, const char* name, Span<double> x) {
  check_symmetric(function, name, x);
  const host::Panel<double> raised = host::arena_panel(host::panel_of(x));
  double largest = smallest_normal;
  for (Index i = 0; i < x.rows; ++i) {
    largest = std::max(largest, raised(i, i));
  }
  for (Index i = 0; i < x.rows; ++i) {
    raised(i, i) += constraint_tolerance * largest;
  }
  if (!host::cholesky_by_columns(raised)) {
    reject_argument(function, name, "is not positive semidefinite!");
  }
}

// The state's distribution, and the log density of the observations so far without its constant.
// Every matrix has the scalar S, so the filter is compiled once for any mix of arguments.
template <class S>
struct KalmanFilter {
  using Matrix =
      std::conditional_t<Var<S>, stan::math::var_value<Eigen::MatrixXd>, host::MatrixOf<S>>;
  static constexpr const char* function = "gaussian_dlm_obs_lpdf";

  Matrix mean;
  Matrix covariance;
  S log_density = 0.0;

  // Checks an argument's shape and values.
  static Matrix argument(const char* name, const MatrixLike auto& x, Index rows, Index cols) {
    if (x.rows() != rows || x.cols() != cols) {
      refuse_argument(function, name,
                      "is " + std::to_string(x.rows()) + " by " + std::to_string(x.cols()) +
                          ", but must be " + std::to_string(rows) + " by " + std::to_string(cols) +
                          "!");
    }
    const auto view = matrix_view(x);
    check_rule(function, name, finite, view);
    if constexpr (Var<S>) {
      return view;
    } else {
      return view.template cast<S>();
    }
  }

  static Matrix variance_argument(const char* name, const MatrixLike auto& x, Index size) {
    Matrix checked = argument(name, x, size, size);
    const Scratch scratch;
    check_semidefinite(function, name, plain_span(checked));
    return checked;
  }

  void advance(const Matrix& g, const Matrix& g_transposed, const Matrix& w) {
    mean = times(g, mean);
    covariance = symmetric_sum(times(times(g, covariance), g_transposed), w);
  }

  void observe(const Matrix& y, const Matrix& f, const Matrix& f_transposed, const Matrix& v) {
    const Matrix shared = times(f_transposed, covariance);
    const Matrix l =
        host::cholesky(function, "Covariance of a forecast", symmetric_sum(times(shared, f), v));
    const auto whitened = [&](const Matrix& x) -> Matrix {
      return host::divide_by(function, host::MatrixForm::lower, host::DivisorSide::left, l, x);
    };
    const Matrix gain = whitened(shared);
    const Matrix gain_transposed = stan::math::transpose(gain);
    const Matrix z = whitened(stan::math::subtract(y, times(f_transposed, mean)));
    mean = stan::math::add(mean, times(gain_transposed, z));
    covariance = stan::math::subtract(covariance, times(gain_transposed, gain));
    log_density -= 0.5 * stan::math::sum(stan::math::elt_multiply(z, z)) +
                   weighted_logs(matrix_view(l).diagonal());
  }

 private:
  static Matrix times(const Matrix& a, const Matrix& b) { return host::product(function, a, b); }

  // Left alone, the asymmetry of rounding would grow from step to step.
  static Matrix symmetric_sum(const Matrix& a, const Matrix& b) {
    const Matrix sum = stan::math::add(a, b);
    return stan::math::multiply(0.5, stan::math::add(sum, Matrix(stan::math::transpose(sum))));
  }
};

}  // namespace gemel

namespace stan::math {

// y has a column for each time. A vector v is the diagonal of V, and then the variables are
// observed one by one.
template <bool propto = false, gemel::MatrixLike Y, gemel::MatrixLike F, gemel::MatrixLike G,
          gemel::MatrixLike V, gemel::MatrixLike W, gemel::ColVector M, gemel::MatrixLike C>
gemel::ResultScalar<Y, F, G, V, W, M, C> gaussian_dlm_obs_lpdf(const Y& y, const F& f, const G& g,
                                                               const V& v, const W& w, const M& m0,
                                                               const C& c0) {
  using gemel::Index;
  using S = gemel::ResultScalar<Y, F, G, V, W, M, C>;
  using Filter = gemel::KalmanFilter<S>;
  using Matrix = typename Filter::Matrix;
  const gemel::ScratchFor<S> scratch;
  const Index variables = y.rows();
  const Index states = g.rows();
  const Matrix observed = Filter::argument("y", y, variables, y.cols());
  const Matrix transition = Filter::argument("G", g, states, states);
  const Matrix design = Filter::argument("F", f, states, variables);
  const Matrix drift = Filter::variance_argument("W", w, states);
  const Matrix noise = gemel::ColVector<V> ? Filter::argument("V", v, variables, 1)
                                           : Filter::variance_argument("V", v, variables);
  if constexpr (gemel::ColVector<V>) {
    gemel::check_rule(Filter::function, "V", gemel::nonnegative, v);
  }
  Filter filter{Filter::argument("m0", m0, states, 1), Filter::variance_argument("C0", c0, states)};
  if constexpr (gemel::is_kept<propto, S>) {
    const Matrix transition_transposed = transpose(transition);
    const Matrix design_transposed = transpose(design);
    const Index group = gemel::ColVector<V> ? 1 : variables;
    for (Index t = 0; t < y.cols(); ++t) {
      filter.advance(transition, transition_transposed, drift);
      for (Index i = 0; i < variables; i += group) {
        filter.observe(observed.block(i, t, group, 1), design.block(0, i, states, group),
                       design_transposed.block(i, 0, group, states),
                       noise.block(i, 0, group, group));
      }
    }
  }
  return filter.log_density - (propto ? 0 : gemel::half_log_two_pi * static_cast<double>(y.size()));
}

}  // namespace stan::math
