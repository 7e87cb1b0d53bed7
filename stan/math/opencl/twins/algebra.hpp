// Linear algebra on trees, with its adjoints, compiled once for data and parameters alike.
// An Attempt is declined for arguments that the CPU rejects, and for work that is faster there.
#pragma once

#include <stan/math/cpu/division.hpp>
#include <stan/math/opencl/twins/twin.hpp>

namespace gemel::opencl {

// Whether the device should do this many multiplies and adds, on a matrix of this shape.
GEMEL_API bool is_worth_launching(double terms, const Shape& largest);

// a b, for a square a.
GEMEL_API Attempt square_product_of(const Tree& a, const Tree& b);

// x x', exactly symmetric.
GEMEL_API Attempt self_product_of(const Tree& x);

// b' a b. With `symmetric`, a must be so, and the result is exactly so.
GEMEL_API Attempt quadratic_form_of(const Tree& a, const Tree& b, bool symmetric);

GEMEL_API Attempt matrix_power_of(const Tree& a, int exponent);

// x itself if it `is_factor`, once checked, and otherwise its factor.
GEMEL_API Attempt cholesky_factor_of(const Tree& x, bool is_factor);

// inverse(a) b or b inverse(a). With no b, the inverse.
GEMEL_API Attempt quotient_of(host::MatrixForm form, host::DivisorSide side, const Tree& a,
                              const Attempt& b);

// The determinant of a general matrix, or the log of its absolute value for any form.
GEMEL_API Attempt determinant_of_tree(host::MatrixForm form, bool as_log, const Tree& a);

inline bool is_all_finite(const Tree& x) { return !any_of(!(abs(x.values()) < inf)); }

// For the CPU's code: each column as a vector.
template <class S>
std::vector<Eigen::VectorX<S>> host_columns(const Eigen::MatrixX<S>& x) {
  return {x.colwise().begin(), x.colwise().end()};
}

}  // namespace gemel::opencl

#ifndef GEMEL_COMPILED
#include <stan/math/opencl/twins/algebra.cpp>
#endif
