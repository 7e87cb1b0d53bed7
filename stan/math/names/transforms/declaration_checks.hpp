// Checks that a variable meets the constraint of its declared type.
#pragma once

#include <stan/math/names/matrix/structure_checks.hpp>

namespace gemel {

// A wrong shape throws std::invalid_argument, and a wrong value std::domain_error.
GEMEL_API void check_simplex(const char* function, const Path& name, Span<double> x);
GEMEL_API void check_unit_vector(const char* function, const Path& name, Span<double> x);
GEMEL_API void check_ordered(const char* function, const Path& name, Span<double> x);
GEMEL_API void check_positive_ordered(const char* function, const Path& name, Span<double> x);
GEMEL_API void check_sum_to_zero(const char* function, const Path& name, Span<double> x);
GEMEL_API void check_sum_to_zero_matrix(const char* function, const Path& name, Span<double> x);
GEMEL_API void check_stochastic_row(const char* function, const Path& name, Span<double> x);
GEMEL_API void check_stochastic_column(const char* function, const Path& name, Span<double> x);
GEMEL_API void check_cov_matrix(const char* function, const Path& name, Span<double> x);
GEMEL_API void check_corr_matrix(const char* function, const Path& name, Span<double> x);
GEMEL_API void check_cholesky_factor(const char* function, const Path& name, Span<double> x);
GEMEL_API void check_cholesky_factor_corr(const char* function, const Path& name, Span<double> x);
GEMEL_API void check_unit_rows(const char* function, const Path& name, Span<double> x,
                               double tolerance);

using StructureCheck = void(const char* function, const Path& name, Span<double> x);

// Applies a check to each vector or matrix, however deep in arrays.
template <class X>
void check_declared(const char* function, const Path& name, const X& x, StructureCheck* check,
                    StructureCheck* check_for_matrix = nullptr) {
  if constexpr (NestedArray<X>) {
    for (std::size_t i = 0; i < x.size(); ++i) {
      check_declared(function, {name, i}, x[i], check, check_for_matrix);
    }
  } else {
    const Scratch scratch;
    (Matrix<X> && check_for_matrix != nullptr ? check_for_matrix : check)(function, name,
                                                                          plain_span(x));
  }
}

}  // namespace gemel

namespace stan::math {

void check_simplex(const char* function, const char* name, const gemel::Container auto& x) {
  gemel::check_declared(function, name, x, gemel::check_simplex);
}

void check_unit_vector(const char* function, const char* name, const gemel::Container auto& x) {
  gemel::check_declared(function, name, x, gemel::check_unit_vector);
}

void check_ordered(const char* function, const char* name, const gemel::Container auto& x) {
  gemel::check_declared(function, name, x, gemel::check_ordered);
}

void check_positive_ordered(const char* function, const char* name,
                            const gemel::Container auto& x) {
  gemel::check_declared(function, name, x, gemel::check_positive_ordered);
}

void check_sum_to_zero(const char* function, const char* name, const gemel::Container auto& x) {
  gemel::check_declared(function, name, x, gemel::check_sum_to_zero,
                        gemel::check_sum_to_zero_matrix);
}

void check_stochastic_row(const char* function, const char* name, const gemel::Container auto& x) {
  gemel::check_declared(function, name, x, gemel::check_stochastic_row);
}

void check_stochastic_column(const char* function, const char* name,
                             const gemel::Container auto& x) {
  gemel::check_declared(function, name, x, gemel::check_stochastic_column);
}

void check_cov_matrix(const char* function, const char* name, const gemel::Container auto& x) {
  gemel::check_declared(function, name, x, gemel::check_cov_matrix);
}

void check_corr_matrix(const char* function, const char* name, const gemel::Container auto& x) {
  gemel::check_declared(function, name, x, gemel::check_corr_matrix);
}

void check_cholesky_factor(const char* function, const char* name, const gemel::Container auto& x) {
  gemel::check_declared(function, name, x, gemel::check_cholesky_factor);
}

void check_cholesky_factor_corr(const char* function, const char* name,
                                const gemel::Container auto& x) {
  gemel::check_declared(function, name, x, gemel::check_cholesky_factor_corr);
}

}  // namespace stan::math

#ifndef GEMEL_COMPILED
#include <stan/math/names/transforms/declaration_checks.cpp>
#endif
