// The matrix product on the device, with its adjoint. cpu/product.hpp is its twin.
#pragma once

#include <stan/math/cpu/product.hpp>
#include <stan/math/opencl/dense.hpp>
#include <stan/math/opencl/generator/tree_of.hpp>
#include <stan/math/opencl/map.hpp>

namespace gemel::opencl {

template <class... Args>
using DeviceResult = std::conditional_t<(Active<Args> || ...), DeviceVar, matrix_cl<double>>;

template <class... Args>
DeviceResult<Args...> device_result(const Tree& x) {
  if constexpr ((Active<Args> || ...)) {
    return x.variables();
  } else {
    return x.reals();
  }
}

template <class T>
decltype(auto) as_reals(const T& x) {
  if constexpr (Integer<ScalarOf<T>>) {
    matrix_cl<double> reals;
    reals = x;
    return reals;
  } else {
    return x;
  }
}

template <class A, class B>
bool multiplies_on_device(const A& a, const B& b) {
  const bool deferred = is_deferred("multiply");
  // A term takes the CPU about 0.1 ns, or 0.3 ns where a vector leaves nothing to use twice.
  const double terms = static_cast<double>(a.size()) * static_cast<double>(b.cols());
  const double each = a.rows() == 1 || b.cols() == 1 ? 0.3 : 0.1;
  return runs_on_device(deferred, (1 + Active<A> + Active<B>)*each * terms, a, b);
}

// A row vector times a column vector gives a 1 x 1 matrix.
template <class A, class B>
DeviceResult<A, B> product(const char* function, const A& a, const B& b) {
  host::check_product_sizes(function, a.cols(), b.rows());
  const bool gives_matrix = !a.is_row_vector() && (b.is_matrix() || b.is_row_vector());
  const Shape shape = gives_matrix ? Shape::of_matrix(a.rows(), b.cols())
                                   : Shape(a.rows(), b.cols(), a.is_row_vector());
  if (!multiplies_on_device(a, b)) {
    const Scratch<!Active<A> && !Active<B>> scratch;
    const auto c = host::product(function, on_host(as_reals(a)), on_host(as_reals(b)));
    if constexpr (Active<A> || Active<B>) {
      return Staged{shape, span_of(c)};
    } else {
      return {shape, c.data()};
    }
  }
  return device_result<A, B>(shaped_product_of(tree_of(a), tree_of(b), shape));
}

}  // namespace gemel::opencl
