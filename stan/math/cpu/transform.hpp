// The driver for constraint transforms that act on a whole vector or matrix.
//
// A transform is a struct with
//   result_size(function, x, sizes...)  the rows and columns of the constrained value;
//   run(Mapping<T>&)                    fills y and returns the log Jacobian, for any scalar T;
//   pull_back(mapping, adjoints)        fills adjoints.x;
//   free_size(function, y)              checks the values, and gives the unconstrained size;
//   free(function, Span<T> y, T* x)     the inverse, for any scalar T.
#pragma once

#include <stan/math/cpu/arrays.hpp>
#include <stan/math/cpu/map.hpp>
#include <stan/math/cpu/scalars.hpp>

#include <array>

namespace gemel {

using RowsAndCols = std::array<Index, 2>;

// One application of a transform. `kept` is for what run leaves to pull_back.
template <class T>
struct Mapping {
  const char* function;
  Span<T> x;
  T* y;
  Index rows;
  Index cols;
  T* kept = nullptr;

  Span<T> result() const { return {y, rows, cols}; }
};

struct MappingAdjoints {
  const double* y;
  double log_jacobian;
  double* x;
};

// Applies f to each vector or matrix, however deep in arrays.
template <class X>
auto map_matrices(const char* function, const X& x, const auto& f) {
  if constexpr (Array<X>) {
    return map_outer(
        function, [&](const auto& inner) { return map_matrices(function, inner, f); }, x);
  } else {
    return f(x);
  }
}

// Records the one reverse step of a transform, and returns its log Jacobian.
template <class F>
var record_transform(Mapping<double> mapping, Slots x, Slots y) {
  const var log_jacobian = F::run(mapping);
  tape.on_reverse([mapping, x, y, log_jacobian] {
    const Scratch scratch;
    double* const increments = tape.allocate<double>(mapping.x.size());
    F::pull_back(mapping, {tape.adjoints() + y.first, log_jacobian.adj(), increments});
    add_to_adjoints(x, increments, mapping.x.size());
  });
  return log_jacobian;
}

// The constrained value, with C columns at compile time. With `jacobian`, also adds to lp.
template <class F, int C, bool jacobian, class X>
auto constrain(const char* function, const X& all, auto& lp, auto... sizes) {
  return map_matrices(function, all, [&]<MatrixLike T>(const T& x) {
    using S = ResultScalar<T>;
    const auto [rows, cols] = F::result_size(function, {x.rows(), x.cols()}, sizes...);
    const auto add = [&](const S& log_jacobian) {
      if constexpr (jacobian) {
        lp += log_jacobian;
      }
    };
    if constexpr (Var<S>) {
      const Output<Dynamic, C, T> y(rows, cols);
      const VarSpan span = span_of(x);
      add(record_transform<F>({function, span, y.data, rows, cols}, span.slots, y.slots()));
      return y.finish();
    } else {
      const Scratch scratch;
      Eigen::Matrix<S, Dynamic, C> y(rows, cols);
      Mapping<S> mapping{function, span_of(x), y.data(), rows, cols};
      add(F::run(mapping));
      return y;
    }
  });
}

template <class F, int C, class X>
auto constrain_alone(const char* function, const X& x, auto... sizes) {
  return constrain<F, C, false>(function, x, std::ignore, sizes...);
}

// The inverse. Samplers call it once, on data, so reverse mode tapes its scalar operations.
template <class F, int C, class Y>
auto unconstrain(const char* function, const Y& all) {
  return map_matrices(function, all, [&]<MatrixLike T>(const T& y) {
    using S = ResultScalar<T>;
    const Scratch<!Var<S>> scratch;
    const Span<S> scalars = scalars_of(y);
    const auto [rows, cols] = F::free_size(function, values_in(scalars));
    Eigen::Matrix<S, Dynamic, C> x(rows, cols);
    F::free(function, scalars, x.data());
    if constexpr (VarMatrix<T>) {
      return stan::math::var_value<Eigen::Matrix<double, Dynamic, C>>(x);
    } else {
      return x;
    }
  });
}

}  // namespace gemel
