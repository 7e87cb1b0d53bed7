// In a build with OpenCL: the kernel generator, and the names that are built on it.
#pragma once

#ifdef STAN_OPENCL
#include <stan/math/opencl/generator/operators.hpp>
#include <stan/math/opencl/generator/shapes.hpp>
#include <stan/math/opencl/twins/slices.hpp>
#endif
