// Moves arguments between the host and the device, with their adjoints.
#pragma once

#include <stan/math/cpu/call.hpp>
#include <stan/math/cpu/output.hpp>
#include <stan/math/opencl/device_var.hpp>
#include <stan/math/opencl/element_kernel.hpp>

#include <type_traits>

namespace gemel::opencl {

template <class T>
GEMEL_INLINE Shape shape_like(const T& x) {
  const auto [rows, cols] = shape_of(x);
  return Matrix<T> ? Shape::of_matrix(rows, cols) : Shape(rows, cols, RowVector<T>);
}

}  // namespace gemel::opencl

namespace stan::math {

// Data gives a matrix_cl. Vars give a handle that converts to var_value<matrix_cl<double>>.
template <gemel::Flat T>
  requires gemel::Container<T>
GEMEL_INLINE auto to_matrix_cl(const T& x) {
  using S = gemel::ScalarOf<T>;
  if constexpr (gemel::opencl::Lazy<T>) {
    return x.eval();
  } else if constexpr (gemel::OnDevice<T>) {
    return x;
  } else if constexpr (gemel::Var<S>) {
    return gemel::opencl::Staged{gemel::opencl::shape_like(x), gemel::span_of(x)};
  } else {
    const gemel::Scratch scratch;
    return matrix_cl<std::conditional_t<std::is_same_v<S, int>, int, double>>(
        gemel::opencl::shape_like(x), gemel::span_of(x).data);
  }
}

}  // namespace stan::math

namespace gemel::opencl {

// A handle to values that are on the host alone.
template <class T>
concept HostHandle = std::is_same_v<T, Staged> || InstanceOf<T, Lent>;

// A scalar as it is, and any container or expression as one of the device's matrices.
template <class T>
decltype(auto) on_device(const T& x) {
  if constexpr (Real<T> || (OnDevice<T> && !Lazy<T>)) {
    return x;
  } else {
    return stan::math::to_matrix_cl(x);
  }
}

// adjoint(x) += increment. It needs the map driver, so it is defined in map.hpp.
template <class = void>
void add_adjoint(const DeviceVar& x, const matrix_cl<double>& increment);

// A handle's own span. A copy would stall, on wide loads of what has just been stored.
GEMEL_INLINE const auto& host_span(const HostHandle auto& x) { return x.span; }

// A scalar as it is, and a device container as a span that passes its adjoints back.
template <class T>
auto host_span(const T& x) {
  if constexpr (Real<T>) {
    return peel<0>(x);
  } else if constexpr (std::is_same_v<T, DeviceVar>) {
    const NewVars vars(x.rows(), x.cols());
    std::copy_n(x.val().host_span().data, x.size(), vars.data);
    tape.on_reverse([x, first = vars.first] { add_adjoint(x, {x, tape.adjoints() + first}); });
    return vars.span();
  } else {
    return x.host_span();
  }
}

// The same as an R x C Eigen object, for the CPU drivers.
template <int R = Dynamic, int C = Dynamic, class T>
auto on_host(const T& x) {
  if constexpr (Real<T>) {
    return x;
  } else if constexpr (Active<T>) {
    return var_block<R, C>(host_span(x));
  } else {
    return Eigen::Map<const Eigen::Matrix<ScalarOf<T>, R, C>>(host_span(x).data,
                                                              R == 1   ? 1
                                                              : C == 1 ? x.size()
                                                                       : x.rows(),
                                                              C == 1   ? 1
                                                              : R == 1 ? x.size()
                                                                       : x.cols());
  }
}

template <class T>
Operand operand_of(const T& x) {
  if constexpr (Real<T>) {
    return {.scalar = plain_value(x)};
  } else if constexpr (HostHandle<T>) {
    const std::size_t bytes = x.size() * sizeof(*x.span.data);
    const Buffer buffer(bytes);
    buffer.write(x.span.data, bytes, !Active<T>);  // the values of vars outlast the call
    return {.buffer = buffer, .holds_ints = Integer<ScalarOf<T>>};
  } else if constexpr (std::is_same_v<T, DeviceVar>) {
    return operand_of(x.val());
  } else {
    return {.buffer = x.buffer(), .holds_ints = Integer<ScalarOf<T>>};
  }
}

// Whether x is on the host, and too short for any formula to gain from a device.
template <class T>
GEMEL_INLINE bool is_short_on_host(const T& x) {
  constexpr Index most = 32;
  if constexpr (Real<T>) {
    return true;
  } else if constexpr (std::is_same_v<T, DeviceVar>) {
    return is_short_on_host(x.val());
  } else if constexpr (HostHandle<T>) {
    return x.size() <= most;
  } else {
    return x.size() <= most && x.is_on_host();
  }
}

// Whether a call goes to the device: it must be allowed there, and gain from it. `host_work` is
// the CPU's time in nanoseconds.
template <class... Args>
bool runs_on_device(bool deferred, double host_work, const Args&... args) {
  constexpr double gpu_launch_nanoseconds = 40'000;
  // A driver for the CPU launches slowly, and gains only by using more cores.
  constexpr double least_for_cpu_driver = 1'000'000;
  constexpr double round_trip_nanoseconds = 1.5;  // of one double and its partial
  const auto saving = []<class T>(const T& x) {
    if constexpr (Real<T>) {
      return 0.0;
    } else if constexpr (HostHandle<T>) {
      return -round_trip_nanoseconds * static_cast<double>(x.size());
    } else if constexpr (std::is_same_v<T, DeviceVar>) {
      return x.val().is_on_host() ? 0.0 : inf;
    } else {
      return x.is_on_host() ? 0.0 : inf;
    }
  };
  const double saved = is_device_forced() ? inf : host_work + (saving(args) + ...);
  return !deferred && host_work > 0 && saved > gpu_launch_nanoseconds && device() != nullptr &&
         (device()->is_gpu || saved > least_for_cpu_driver);
}

}  // namespace gemel::opencl

namespace stan::math {

// An Eigen matrix of doubles, ints or vars.
template <gemel::OnDevice T>
auto from_matrix_cl(const T& x) {
  const gemel::Scratch<!gemel::Active<T>> scratch;
  return gemel::opencl::on_host(gemel::opencl::on_device(x)).eval();
}

}  // namespace stan::math
