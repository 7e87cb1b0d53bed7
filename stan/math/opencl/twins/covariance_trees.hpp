// A stationary covariance as a tree, compiled once. A point is a column of x or of y.
#pragma once

#include <stan/math/cpu/covariance.hpp>

#include <optional>

namespace gemel::opencl {

class Tree;
struct Operation;

// Whether the CPU would accept these points, and the device would be faster.
GEMEL_API bool are_usable_points(const Tree& x, const Tree& y);

GEMEL_API std::optional<Tree> covariance_of(const char* function, const Operation& kernel,
                                            const Tree& x, const Tree& y, const Tree& magnitude,
                                            const Tree& scales, const Tree& shape);

// As in cpu/handover.hpp. It fills `values`, and records the step for the result's slots.
GEMEL_API bool hand_over_covariance(const char* function, const host::StationaryCovariance& call,
                                    double* values, Slots result);

}  // namespace gemel::opencl

#ifndef GEMEL_COMPILED
#include <stan/math/opencl/twins/covariance_trees.cpp>
#endif
