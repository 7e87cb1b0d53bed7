// In a build with OpenCL: the twins of linear algebra, and of the densities that are built on it.
#pragma once

#ifdef STAN_OPENCL
#include <stan/math/opencl/twins/covariance.hpp>
#include <stan/math/opencl/twins/division.hpp>
#include <stan/math/opencl/twins/multi_normal.hpp>
#include <stan/math/opencl/twins/products.hpp>
#include <stan/math/opencl/twins/sparse.hpp>
#endif
