// The matrix product on the device, with its adjoint. cpu/product.hpp is its twin.
#pragma once

#include <stan/math/cpu/product.hpp>
#include <stan/math/opencl/map.hpp>
#include <stan/math/opencl/product_kernel.hpp>

namespace gemel::opencl {

template <class... Args>
using DeviceResult = std::conditional_t<(Active<Args> || ...), DeviceVar, matrix_cl<double>>;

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

// The values of x on the device. No read need follow, so an upload waits.
template <class T>
DevicePanel device_panel(const T& x) {
  if constexpr (std::is_same_v<T, Staged>) {
    return uploaded_panel(x.span.data, x.rows(), x.cols());
  } else if constexpr (std::is_same_v<T, DeviceVar>) {
    return device_panel(x.val());
  } else {
    return {as_reals(x).buffer(), x.rows(), x.cols()};
  }
}

// adjoint(x) += increment, for either kind of variable.
template <class T>
void add_panel_adjoint(const T& x, const DevicePanel& increment) {
  add_adjoint(x, matrix_cl<double>(x, increment.buffer));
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
  const DevicePanel left = device_panel(a);
  const DevicePanel right = device_panel(b);
  const DeviceResult<A, B> result = matrix_cl<double>(shape, panel_product(left, right).buffer);
  if constexpr (Active<A> || Active<B>) {
    tape.on_reverse([a, b, left, right, result] {
      if (const auto adjoint = result.take_adjoint()) {
        const DevicePanel upstream = device_panel(*adjoint);
        if constexpr (Active<A>) {
          add_panel_adjoint(a, panel_product(upstream, right.transposed()));
        }
        if constexpr (Active<B>) {
          add_panel_adjoint(b, panel_product(left.transposed(), upstream));
        }
      }
    });
  }
  return result;
}

}  // namespace gemel::opencl
