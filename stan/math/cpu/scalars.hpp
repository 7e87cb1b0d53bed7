// Spans for algorithms that are written once for every scalar type.
#pragma once

#include <stan/math/cpu/map.hpp>
#include <stan/math/formulas/functions/power.hpp>

namespace gemel {

// The elements of x as scalars, even where it keeps values and adjoints apart.
template <Container T>
Span<ScalarOf<T>> scalars_of(const T& x) {
  if constexpr (VarMatrix<T>) {
    var* const vars = tape.allocate<var>(x.size());
    join_vars(x.span(), vars);
    return {vars, x.rows(), x.cols()};
  } else {
    return elements_of(x);
  }
}

// The values with no autodiff. Doubles are not copied.
inline Span<double> values_in(const Span<double>& x) { return x; }

template <class T>
  requires(!std::is_same_v<T, double>)
Span<double> values_in(const Span<T>& x) {
  double* const values = tape.allocate<double>(x.size());
  for (Index i = 0; i < x.size(); ++i) {
    values[i] = plain_value(x[i]);
  }
  return {values, x.rows, x.cols};
}

// A span as an Eigen object that every function reads in place. Passing this on evaluates an
// argument once, and leaves few types to compile.
template <int C, class S>
auto view_of_span(const S& span) {
  if constexpr (std::is_same_v<S, VarSpan>) {
    return var_block<Dynamic, C>(span);
  } else {
    using View = Eigen::Map<const Eigen::Matrix<ScalarOf<S>, Dynamic, C>>;
    return View(span.data, C == 1 ? span.size() : span.rows, C == 1 ? 1 : span.cols);
  }
}

auto column_view(const Container auto& x) { return view_of_span<1>(span_of(x)); }
auto matrix_view(const MatrixLike auto& x) { return view_of_span<Dynamic>(span_of(x)); }

// result[i] = exp(x[i]). The two must not overlap.
template <class T>
void exp_each(const T* x, Index count, T* result) {
  using E = FunctionElement<Exp, 1>;
  if constexpr (std::is_same_v<T, double>) {
    host::map_spans<E>("exp", count, result, {}, Span<double>{x, count});
  } else {
    for (Index i = 0; i < count; ++i) {
      result[i] = host::map<E>("exp", x[i]);
    }
  }
}

// The columns of a matrix, or its rows, as strided vectors.
template <bool by_row>
struct MatrixLines {
  Index rows;
  Index cols;

  Index count() const { return by_row ? rows : cols; }
  Index length() const { return by_row ? cols : rows; }
  Index at(Index line, Index i) const { return by_row ? line + i * rows : i + line * rows; }
};

}  // namespace gemel
