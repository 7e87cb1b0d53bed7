// Checks on the structure of a matrix.
#pragma once

#include <stan/math/names/checks.hpp>

namespace gemel {

// How far a declared constraint may be from holding exactly.
inline constexpr double constraint_tolerance = 1e-8;

GEMEL_API void check_square(const char* function, const Path& name, Index rows, Index cols);
GEMEL_API void check_symmetric(const char* function, const Path& name, const Span<double>& x);
GEMEL_API void check_lower_triangular(const char* function, const Path& name,
                                      const Span<double>& x);
GEMEL_API void check_pos_definite(const char* function, const Path& name, const Span<double>& x);

// The values with no autodiff, on the arena.
template <Container T>
Span<double> plain_span(const T& x) {
  const auto value = value_reader(x);
  const Index size = size_of(x);
  double* const values = tape.allocate<double>(size);
  for (Index i = 0; i < size; ++i) {
    values[i] = value(i);
  }
  if constexpr (Array<T>) {
    return {values, size};
  } else {
    return {values, x.rows(), x.cols()};
  }
}

}  // namespace gemel

namespace stan::math {

void check_square(const char* function, const char* name, const gemel::MatrixLike auto& x) {
  gemel::check_square(function, name, x.rows(), x.cols());
}

void check_symmetric(const char* function, const char* name, const gemel::MatrixLike auto& x) {
  check_square(function, name, x);
  const gemel::Scratch scratch;
  gemel::check_symmetric(function, name, gemel::plain_span(x));
}

void check_lower_triangular(const char* function, const char* name,
                            const gemel::MatrixLike auto& x) {
  const gemel::Scratch scratch;
  gemel::check_lower_triangular(function, name, gemel::plain_span(x));
}

void check_pos_definite(const char* function, const char* name, const gemel::MatrixLike auto& x) {
  check_square(function, name, x);
  const gemel::Scratch scratch;
  gemel::check_pos_definite(function, name, gemel::plain_span(x));
}

}  // namespace stan::math

#ifndef GEMEL_COMPILED
#include <stan/math/names/matrix/structure_checks.cpp>
#endif
