// Special matrix products: by a diagonal, by a matrix's own transpose, and quadratic forms.
#pragma once

#include <stan/math/cpu/line_products.hpp>
#include <stan/math/names/matrix/combine.hpp>
#include <stan/math/names/matrix/dot_products.hpp>
#include <stan/math/names/matrix/reshape.hpp>
#include <stan/math/names/matrix/slices.hpp>

namespace gemel {

// The matrix m with diag(v) on its left, on its right, or on both sides.
template <bool left, bool right>
struct DiagonalScaling {
  // Multiplying the two scales first keeps a symmetric matrix exactly symmetric.
  template <class S>
  static S scale(Span<S> v, Index i, Index j) {
    return left && right ? v[i] * v[j] : v[left ? i : j];
  }

  template <class S>
  static void values(S* y, Span<S> v, Span<S> m) {
    for (Index j = 0; j < m.cols; ++j) {
      for (Index i = 0; i < m.rows; ++i) {
        y[i + j * m.rows] = scale(v, i, j) * m[i + j * m.rows];
      }
    }
  }

  static void pull_back(const Adjoined& y, const Adjoined& v, const Adjoined& m) {
    double* const pull = tape.allocate<double>(m.rows);
    for (Index j = 0; j < m.cols; ++j) {
      const Index start = j * m.rows;
      for (Index i = 0; m.adjoint != nullptr && i < m.rows; ++i) {
        m.adjoint[start + i] += scale(v, i, j) * y.adjoint[start + i];
      }
      if (v.adjoint == nullptr) {
        continue;
      }
      for (Index i = 0; i < m.rows; ++i) {
        pull[i] = y.adjoint[start + i] * m[start + i];
        if constexpr (left) {
          v.adjoint[i] += right ? pull[i] * v[j] : pull[i];
        }
      }
      if constexpr (right) {
        v.adjoint[j] += left ? dot_of(pull, v.data, m.rows) : total_of(pull, m.rows);
      }
    }
  }
};

template <bool left, bool right>
auto scale_by_diagonal(const char* function, const Vector auto& v, const MatrixLike auto& m) {
  if constexpr (left) {
    stan::math::check_size_match(function, "Vector", v.size(), "rows of the matrix", m.rows());
  }
  if constexpr (right) {
    stan::math::check_size_match(function, "Vector", v.size(), "columns of the matrix", m.cols());
  }
  return apply_operation<Dynamic, Dynamic>(DiagonalScaling<left, right>{}, m.rows(), m.cols(), v,
                                           m);
}

// a b, for a square a.
auto square_times(const char* function, const MatrixLike auto& a, const MatrixLike auto& b) {
  stan::math::check_square(function, "Matrix", a);
  return host::product(function, a, b);
}

template <MatrixLike B>
auto quadratic_form(const char* function, const MatrixLike auto& a, const B& b, bool symmetric) {
  if constexpr (ColVector<B>) {
    return dot_elements(function, b, square_times(function, a, b));
  } else {
    return apply_operation<Dynamic, Dynamic>(LineProducts{false, symmetric}, b.cols(), b.cols(), b,
                                             square_times(function, a, b));
  }
}

}  // namespace gemel

namespace stan::math {

auto diag_pre_multiply(const gemel::Vector auto& v, const gemel::MatrixLike auto& m) {
  return gemel::scale_by_diagonal<true, false>("diag_pre_multiply", v, m);
}

auto diag_post_multiply(const gemel::MatrixLike auto& m, const gemel::Vector auto& v) {
  return gemel::scale_by_diagonal<false, true>("diag_post_multiply", v, m);
}

auto quad_form_diag(const gemel::MatrixLike auto& m, const gemel::Vector auto& v) {
  return gemel::scale_by_diagonal<true, true>("quad_form_diag", v, m);
}

auto tcrossprod(const gemel::MatrixLike auto& x) {
  return gemel::apply_operation<gemel::Dynamic, gemel::Dynamic>(gemel::LineProducts{true, true},
                                                                x.rows(), x.rows(), x);
}

auto crossprod(const gemel::MatrixLike auto& x) {
  return gemel::apply_operation<gemel::Dynamic, gemel::Dynamic>(gemel::LineProducts{false, true},
                                                                x.cols(), x.cols(), x);
}

auto multiply_lower_tri_self_transpose(const gemel::MatrixLike auto& x) {
  return gemel::apply_operation<gemel::Dynamic, gemel::Dynamic>(gemel::LowerSelfProduct{}, x.rows(),
                                                                x.rows(), x);
}

auto quad_form(const gemel::MatrixLike auto& a, const gemel::MatrixLike auto& b) {
  return gemel::quadratic_form("quad_form", a, b, false);
}

auto quad_form_sym(const gemel::MatrixLike auto& a, const gemel::MatrixLike auto& b) {
  check_symmetric("quad_form_sym", "Matrix", a);
  return gemel::quadratic_form("quad_form_sym", a, b, true);
}

auto trace(const gemel::MatrixLike auto& x) { return sum(diagonal(x)); }

auto trace_dot(const gemel::MatrixLike auto& a, const gemel::MatrixLike auto& b) {
  const auto turned = transpose(a);
  check_matching_dims("trace_dot", "Transpose of the first matrix", turned, "second matrix", b);
  return gemel::dot_elements("trace_dot", turned, b);
}

auto trace_quad_form(const gemel::MatrixLike auto& a, const gemel::MatrixLike auto& b) {
  return gemel::dot_elements("trace_quad_form", b, gemel::square_times("trace_quad_form", a, b));
}

// trace(d b' a b) = trace(b' (a b d)).
auto trace_gen_quad_form(const gemel::MatrixLike auto& d, const gemel::MatrixLike auto& a,
                         const gemel::MatrixLike auto& b) {
  constexpr const char* function = "trace_gen_quad_form";
  check_square(function, "First matrix", d);
  return gemel::dot_elements(
      function, b, gemel::host::product(function, gemel::square_times(function, a, b), d));
}

}  // namespace stan::math
