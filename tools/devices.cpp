// `make devices`: the versions that Gemel is built with, and what it finds of OpenCL.
#include <stan/math/opencl/opencl_context.hpp>

#include <tbb/version.h>
#include <Eigen/Core>
#include <boost/version.hpp>
#include <xsimd/config/xsimd_config.hpp>

#include <iostream>
#include <string>

static std::string eigen_version() {
#ifdef EIGEN_VERSION_STRING
  return EIGEN_VERSION_STRING;
#else
  return "3." + std::to_string(EIGEN_MAJOR_VERSION) + '.' + std::to_string(EIGEN_MINOR_VERSION);
#endif
}

int main() try {
  std::cout << "compiler " << __VERSION__ << ", Eigen " << eigen_version() << ", Boost "
            << BOOST_VERSION / 100'000 << '.' << BOOST_VERSION / 100 % 1000 << ", xsimd "
            << XSIMD_VERSION_MAJOR << '.' << XSIMD_VERSION_MINOR << ", oneTBB " << TBB_VERSION_MAJOR
            << '.' << TBB_VERSION_MINOR << '\n'
            << gemel::opencl::Context::describe();
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
