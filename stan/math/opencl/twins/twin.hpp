// Binds one of Stan's names to a twin that is built on the kernel generator.
#pragma once

#include <stan/math/opencl/generator/expression.hpp>

#include <optional>
#include <string>

namespace gemel::opencl {

// A twin declines with nothing: for invalid arguments, and for the rare values that need care.
using Attempt = std::optional<Tree>;

// A scalar as it is, and a container as an Eigen matrix of doubles or vars.
template <class T>
auto host_matrix(const T& x) {
  if constexpr (Real<T>) {
    return x;
  } else {
    return stan::math::from_matrix_cl(Expression<ResultScalar<T>>(tree_of(x)));
  }
}

template <class S>
Eigen::VectorX<S> host_column(const Eigen::MatrixX<S>& x) {
  return Eigen::Map<const Eigen::VectorX<S>>(x.data(), x.size());
}

// The CPU's code takes integers in an array.
template <class S, class T>
auto host_sequence(const T& x) {
  if constexpr (Integer<S>) {
    return std::vector<int>(x.data(), x.data() + x.size());
  } else {
    return x;
  }
}

// device(trees...), as a scalar or an expression. If the pair is deferred or the twin declines,
// host(matrices...) runs instead, so the CPU's code words every error.
template <class Result, class... Args>
Result twin(const char* pair, auto device, auto host, const Args&... args) {
  const Attempt attempt = is_deferred(pair) ? Attempt() : Attempt(device(tree_of(args)...));
  const Tree result = attempt ? *attempt : tree_of(host(host_matrix(args)...));
  if constexpr (Real<Result>) {
    return scalar_of<Result>(result);
  } else {
    return Result(result);
  }
}

inline bool is_row(const Shape& x) { return x.is_row_vector() || (x.rows() == 1 && x.cols() != 1); }

// A vector or a row vector as a column. The type of a device matrix cannot say that it is one.
template <Flat T>
auto as_column(const char* function, const T& x) {
  if constexpr (Real<T>) {
    return x;
  } else {
    const Tree tree = tree_of(x);
    if (tree.size() != 0 && tree.rows() != 1 && tree.cols() != 1) {
      refuse_argument(function, "Argument",
                      "is a " + std::to_string(tree.rows()) + " x " + std::to_string(tree.cols()) +
                          " matrix, but must be a vector!");
    }
    return Expression<MovedScalar<T>>(tree.reshaped({tree.size(), 1}));
  }
}

// For a function from a vector to a vector. Both sides see a column, and a row gives a row.
template <class S, class T>
Expression<S> vector_twin(const char* pair, auto device, auto host, const T& x) {
  const auto result = twin<Expression<S>>(
      pair, device, [&](const auto& m) { return host(host_column(m)); }, as_column(pair, x));
  return is_row(x) ? Expression<S>(result.tree().reshaped({1, result.size(), true})) : result;
}

template <class... T>
using Moved = Expression<MovedScalar<T...>>;
template <class... T>
using Computed = Expression<ResultScalar<T...>>;

inline Layout layout_of(const Shape& shape) {
  return Layout::by_columns(shape.rows(), shape.cols());
}

inline Tree zeros(const Shape& shape) { return Tree(0.0).as_ints().repeated(shape); }

// Each element's row, counted from 0.
inline Tree row_numbers(const Shape& shape) { return Tree::counting(shape, 0, 1, 0); }

// Each element's row less its column.
inline Tree rows_below_diagonal(const Shape& shape) { return Tree::counting(shape, 0, 1, -1); }

inline bool have_same_size(const Shape& a, const Shape& b) {
  return a.rows() == b.rows() && a.cols() == b.cols();
}

}  // namespace gemel::opencl
