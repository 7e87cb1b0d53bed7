// Dot products of vectors, and of the rows or columns of matrices.
#pragma once

#include <stan/math/names/matrix/reductions.hpp>

#include <algorithm>

namespace gemel {

// The sum of the products of the elements of two containers of one size.
template <class A, class B>
auto dot_elements(const char* function, const A& a, const B& b) {
  if constexpr (OnDevice<A> || OnDevice<B> || Forward<ResultScalar<A, B>> || Integer<ScalarOf<A>> ||
                Integer<ScalarOf<B>>) {
    return sum_of<Multiply>(function, a, b);
  } else {
    return host::inner_product(a, b);
  }
}

struct SumOfFewSquares {
  template <bool taped, class S>
  static S of(Span<S> x, S* partials) {
    S total = 0;
    for_each_var(x.size(), [&](Index i) {
      total += x[i] * x[i];
      partials[i] = 2 * x[i];
    });
    return total;
  }
};

// One dot product for each row, or for each column. With one argument, of it with itself.
template <bool rows>
struct LineDots {
  template <class S>
  static void values(S* y, Span<S> a, Span<S> b) {
    if constexpr (rows) {
      std::fill_n(y, a.rows, S(0.0));
    }
    for (Index j = 0; j < a.cols; ++j) {
      const Index start = j * a.rows;
      if constexpr (rows) {
        for (Index i = 0; i < a.rows; ++i) {
          y[i] += a[start + i] * b[start + i];
        }
      } else {
        y[j] = dot_of(a.data + start, b.data + start, a.rows);
      }
    }
  }
  template <class S>
  static void values(S* y, Span<S> a) {
    values(y, a, a);
  }

  static void pull_back(const Adjoined& y, const Adjoined& a, const Adjoined& b) {
    add_scaled(y.adjoint, 1, b, a.adjoint);
    add_scaled(y.adjoint, 1, a, b.adjoint);
  }
  static void pull_back(const Adjoined& y, const Adjoined& a) {
    add_scaled(y.adjoint, 2, a, a.adjoint);
  }

  static void add_scaled(const double* weights, double factor, Span<double> x, double* target) {
    for (Index j = 0; target != nullptr && j < x.cols; ++j) {
      for (Index i = 0; i < x.rows; ++i) {
        target[i + j * x.rows] += factor * weights[rows ? i : j] * x[i + j * x.rows];
      }
    }
  }
};

auto row_dots(const auto& a, const auto&... b) {
  return apply_operation<Dynamic, 1>(LineDots<true>{}, a.rows(), 1, a, b...);
}

auto column_dots(const auto& a, const auto&... b) {
  return apply_operation<1, Dynamic>(LineDots<false>{}, 1, a.cols(), a, b...);
}

}  // namespace gemel

namespace stan::math {

auto dot_product(const gemel::Container auto& a, const gemel::Container auto& b) {
  check_size_match("dot_product", "First vector", a.size(), "second vector", b.size());
  return gemel::dot_elements("dot_product", a, b);
}

template <gemel::Container T>
auto dot_self(const T& x) {
  if constexpr (gemel::Var<gemel::ScalarOf<T>> && !gemel::OnDevice<T>) {
    if (x.size() <= gemel::few_vars) {
      return gemel::reduce_container<gemel::SumOfFewSquares>(x);
    }
    // The values serve as the partials, and one edge doubles them.
    const gemel::VarSpan span = gemel::span_of(x);
    const var total = gemel::dot_of(span.data, span.data, span.size());
    gemel::link(span.slots, {span.data}, gemel::Slots::only(total.slot()), span.size());
    return var::made_from(total.val(), total.times(2));
  } else {
    return gemel::dot_elements("dot_self", x, x);
  }
}

auto rows_dot_product(const gemel::MatrixLike auto& a, const gemel::MatrixLike auto& b) {
  check_matching_dims("rows_dot_product", "First argument", a, "second argument", b);
  return gemel::row_dots(a, b);
}

auto columns_dot_product(const gemel::MatrixLike auto& a, const gemel::MatrixLike auto& b) {
  check_matching_dims("columns_dot_product", "First argument", a, "second argument", b);
  return gemel::column_dots(a, b);
}

auto rows_dot_self(const gemel::MatrixLike auto& x) { return gemel::row_dots(x); }

auto columns_dot_self(const gemel::MatrixLike auto& x) { return gemel::column_dots(x); }

}  // namespace stan::math
