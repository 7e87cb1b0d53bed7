// The Cholesky factor on the device, with its adjoint. cpu/cholesky.hpp is its twin.
#pragma once

#include <stan/math/cpu/cholesky.hpp>
#include <stan/math/opencl/product.hpp>

#include <optional>

namespace gemel::opencl {

// The factor of a square matrix that has elements, if it is finite, symmetric and positive
// definite.
GEMEL_API std::optional<DevicePanel> cholesky_panel(const DevicePanel& a);

// The adjoint of the matrix, given that of its factor l.
GEMEL_API DevicePanel cholesky_adjoint(const DevicePanel& l, const DevicePanel& l_adjoint);

template <class A>
DeviceResult<A> cholesky(const char* function, const A& a) {
  static const bool deferred = is_deferred("cholesky_decompose") || is_deferred("multiply");
  // Each strip of columns takes several launches, so below this size the CPU has finished first.
  constexpr Index least_size = 256;
  const double work = a.rows() >= least_size ? inf : static_cast<double>(a.rows());
  if (a.rows() == a.cols() && runs_on_device(deferred, work, a)) {
    if (const std::optional<DevicePanel> l = cholesky_panel(device_panel(a))) {
      const DeviceResult<A> result = matrix_cl<double>({l->rows, l->cols}, l->buffer);
      if constexpr (Active<A>) {
        tape.on_reverse([a, result] {
          if (const auto adjoint = result.take_adjoint()) {
            add_panel_adjoint(a, cholesky_adjoint(device_panel(result), device_panel(*adjoint)));
          }
        });
      }
      return result;
    }
  }
  // The CPU also words the error for a matrix that the device could not factor.
  const Scratch<!Active<A>> scratch;
  return stan::math::to_matrix_cl(host::cholesky(function, on_host(as_reals(a))));
}

}  // namespace gemel::opencl

#ifndef GEMEL_COMPILED
#include <stan/math/opencl/cholesky.cpp>
#endif
