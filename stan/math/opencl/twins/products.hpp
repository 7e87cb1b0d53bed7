// Twins of products by a matrix's own transpose, quadratic forms and powers.
#pragma once

#include <stan/math/names/matrix/exponential.hpp>
#include <stan/math/names/matrix/products.hpp>
#include <stan/math/opencl/twins/algebra.hpp>

namespace stan::math {

template <gemel::opencl::DeviceMatrix T>
auto tcrossprod(const T& x) {
  using namespace gemel::opencl;
  return twin<Computed<T>>(
      "tcrossprod", self_product_of, [](const auto& m) { return math::tcrossprod(m); }, x);
}

template <gemel::opencl::DeviceMatrix T>
auto crossprod(const T& x) {
  using namespace gemel::opencl;
  return twin<Computed<T>>(
      "crossprod", [](const Tree& t) { return self_product_of(t.transposed()); },
      [](const auto& m) { return math::crossprod(m); }, x);
}

template <gemel::opencl::DeviceMatrix T>
auto multiply_lower_tri_self_transpose(const T& x) {
  using namespace gemel::opencl;
  return twin<Computed<T>>(
      "multiply_lower_tri_self_transpose",
      [](const Tree& t) {
        const Tree used = t.block(0, 0, t.rows(), std::min(t.rows(), t.cols()));
        return self_product_of(where(rows_below_diagonal(used) < 0.0, 0.0, used));
      },
      [](const auto& m) { return math::multiply_lower_tri_self_transpose(m); }, x);
}

// With a vector for b, these two give a 1 x 1 matrix.
template <gemel::Container A, gemel::Container B>
  requires gemel::opencl::DeviceOperands<A, B>
auto quad_form(const A& a, const B& b) {
  using namespace gemel::opencl;
  return twin<Computed<A, B>>(
      "quad_form", [](const Tree& x, const Tree& y) { return quadratic_form_of(x, y, false); },
      [](const auto& x, const auto& y) { return math::quad_form(x, y); }, a, b);
}

template <gemel::Container A, gemel::Container B>
  requires gemel::opencl::DeviceOperands<A, B>
auto quad_form_sym(const A& a, const B& b) {
  using namespace gemel::opencl;
  return twin<Computed<A, B>>(
      "quad_form_sym", [](const Tree& x, const Tree& y) { return quadratic_form_of(x, y, true); },
      [](const auto& x, const auto& y) { return math::quad_form_sym(x, y); }, a, b);
}

template <gemel::Container M, gemel::Container V>
  requires gemel::opencl::DeviceOperands<M, V>
auto quad_form_diag(const M& m, const V& v) {
  using namespace gemel::opencl;
  return twin<Computed<M, V>>(
      "quad_form_diag",
      [](const Tree& x, const Tree& d) {
        return d.size() == x.rows() && d.size() == x.cols() ? x * (d * d.transposed()) : Attempt();
      },
      [](const auto& x, const auto& d) { return math::quad_form_diag(x, host_column(d)); }, m,
      as_column("quad_form_diag", v));
}

template <gemel::Container A, gemel::Container B>
  requires gemel::opencl::DeviceOperands<A, B>
auto trace_quad_form(const A& a, const B& b) {
  using namespace gemel::opencl;
  return twin<gemel::ResultScalar<A, B>>(
      "trace_quad_form",
      [](const Tree& x, const Tree& y) {
        const Attempt half = square_product_of(x, y);
        return half ? reduced(y * *half) : half;
      },
      [](const auto& x, const auto& y) { return math::trace_quad_form(x, y); }, a, b);
}

template <gemel::Container D, gemel::Container A, gemel::Container B>
  requires gemel::opencl::DeviceOperands<D, A, B>
auto trace_gen_quad_form(const D& d, const A& a, const B& b) {
  using namespace gemel::opencl;
  return twin<gemel::ResultScalar<D, A, B>>(
      "trace_gen_quad_form",
      [](const Tree& w, const Tree& x, const Tree& y) {
        const bool fits = w.rows() == y.cols() && w.cols() == y.cols();
        const Attempt half = fits ? square_product_of(x, y) : Attempt();
        return half ? reduced(y * matrix_product_of(*half, w)) : half;
      },
      [](const auto&... x) { return math::trace_gen_quad_form(x...); }, d, a, b);
}

template <gemel::opencl::DeviceMatrix T>
auto matrix_power(const T& a, int n) {
  using namespace gemel::opencl;
  return twin<Computed<T>>(
      "matrix_power", [n](const Tree& x) { return matrix_power_of(x, n); },
      [n](const auto& x) { return math::matrix_power(x, n); }, a);
}

}  // namespace stan::math
