// The sizes of a device matrix. The host knows them, so nothing runs.
#pragma once

#include <stan/math/names/matrix/reductions.hpp>
#include <stan/math/names/matrix/sizes.hpp>
#include <stan/math/opencl/twins/twin.hpp>

#include <vector>

namespace stan::math {

int rows(const gemel::opencl::DeviceMatrix auto& x) {
  return gemel::opencl::is_deferred("rows") ? math::rows(gemel::opencl::host_matrix(x))
                                            : gemel::checked_int("rows", x.rows());
}

int cols(const gemel::opencl::DeviceMatrix auto& x) {
  return gemel::opencl::is_deferred("cols") ? math::cols(gemel::opencl::host_matrix(x))
                                            : gemel::checked_int("cols", x.cols());
}

int size(const gemel::opencl::DeviceMatrix auto& x) {
  return gemel::opencl::is_deferred("size") ? math::size(gemel::opencl::host_matrix(x))
                                            : gemel::checked_int("size", x.size());
}

int num_elements(const gemel::opencl::DeviceMatrix auto& x) {
  return gemel::opencl::is_deferred("num_elements")
             ? math::num_elements(gemel::opencl::host_matrix(x))
             : gemel::checked_int("num_elements", x.size());
}

std::vector<int> dims(const gemel::opencl::DeviceMatrix auto& x) {
  return gemel::opencl::is_deferred("dims") ? math::dims(gemel::opencl::host_matrix(x))
                                            : std::vector{gemel::checked_int("dims", x.rows()),
                                                          gemel::checked_int("dims", x.cols())};
}

}  // namespace stan::math
