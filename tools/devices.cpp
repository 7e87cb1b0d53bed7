// `make devices`: the versions that Gemel is built with, and what it finds of OpenCL.
#include <stan/math/opencl/opencl_context.hpp>

#include <Eigen/src/Core/util/Macros.h>
#include <tbb/version.h>
#include <boost/version.hpp>
#include <xsimd/config/xsimd_config.hpp>

#include <iostream>

int main() try {
  std::cout << "compiler " << __VERSION__ << ", Eigen " << EIGEN_WORLD_VERSION << '.'
            << EIGEN_MAJOR_VERSION << '.' << EIGEN_MINOR_VERSION << ", Boost "
            << BOOST_VERSION / 100'000 << '.' << BOOST_VERSION / 100 % 1000 << ", xsimd "
            << XSIMD_VERSION_MAJOR << '.' << XSIMD_VERSION_MINOR << ", oneTBB " << TBB_VERSION_MAJOR
            << '.' << TBB_VERSION_MINOR << '\n'
            << gemel::opencl::Context::describe();
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
