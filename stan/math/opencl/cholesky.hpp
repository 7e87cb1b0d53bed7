// The Cholesky factor on the device, with its adjoint. cpu/cholesky.hpp is its twin.
#pragma once

#include <stan/math/cpu/cholesky.hpp>
#include <stan/math/opencl/product.hpp>

namespace gemel::opencl {

template <class A>
DeviceResult<A> cholesky(const char* function, const A& a) {
  const bool deferred = is_deferred("cholesky_decompose") || is_deferred("multiply");
  // Each strip of columns takes several launches, so below this size the CPU has finished first.
  constexpr Index least_size = 256;
  const double work = a.rows() >= least_size ? inf : static_cast<double>(a.rows());
  if (a.rows() == a.cols() && runs_on_device(deferred, work, a)) {
    if (const auto l = cholesky_of(tree_of(a), constraint_tolerance)) {
      return device_result<A>(*l);
    }
  }
  // The CPU also words the error for a matrix that the device could not factor.
  const Scratch<!Active<A>> scratch;
  return stan::math::to_matrix_cl(host::cholesky(function, "Matrix", on_host(as_reals(a))));
}

}  // namespace gemel::opencl
