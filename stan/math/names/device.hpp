// In a build with OpenCL: the kernel generator, and the names that are built on it.
#pragma once

#ifdef STAN_OPENCL
#include <stan/math/opencl/generator/operators.hpp>
#include <stan/math/opencl/generator/shapes.hpp>
#include <stan/math/opencl/twins/builders.hpp>
#include <stan/math/opencl/twins/categories.hpp>
#include <stan/math/opencl/twins/combine.hpp>
#include <stan/math/opencl/twins/logical.hpp>
#include <stan/math/opencl/twins/reductions.hpp>
#include <stan/math/opencl/twins/sizes.hpp>
#include <stan/math/opencl/twins/slices.hpp>
#include <stan/math/opencl/twins/softmax.hpp>
#include <stan/math/opencl/twins/sorting.hpp>
#include <stan/math/opencl/twins/transforms.hpp>
#endif
