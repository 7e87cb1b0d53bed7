// Checks on values, sizes and indices.
#pragma once

#include <stan/math/cpu/check.hpp>

#include <sstream>
#include <stdexcept>
#include <string>
#include <utility>

namespace stan::math {

[[gnu::always_inline]] inline void check_range([[maybe_unused]] const char* function,
                                               [[maybe_unused]] const char* name,
                                               [[maybe_unused]] std::ptrdiff_t size,
                                               [[maybe_unused]] std::ptrdiff_t index) {
#ifndef STAN_NO_RANGE_CHECKS
  if (static_cast<std::size_t>(index - 1) >= static_cast<std::size_t>(size)) [[unlikely]] {
    gemel::refuse_index(function, name, size, index);
  }
#endif
}

[[gnu::always_inline]] inline void check_size_match(const char* function, const char* name_a,
                                                    std::ptrdiff_t a, const char* name_b,
                                                    std::ptrdiff_t b) {
  if (a != b) [[unlikely]] {
    gemel::refuse_sizes(function, name_a, a, name_b, b);
  }
}

template <class X, class Y>
void check_matching_dims(const char* function, const char* name_x, const X& x, const char* name_y,
                         const Y& y) {
  if constexpr (gemel::Array<X> && gemel::Array<Y>) {
    check_size_match(function, name_x, x.size(), name_y, y.size());
    for (std::size_t i = 0; i < x.size(); ++i) {
      check_matching_dims(function, name_x, x[i], name_y, y[i]);
    }
  } else if constexpr (gemel::MatrixLike<X> && gemel::MatrixLike<Y>) {
    check_size_match(function, name_x, x.rows(), name_y, y.rows());
    check_size_match(function, name_x, x.cols(), name_y, y.cols());
  }
}

void check_finite(const char* function, const char* name, const gemel::Reals auto& x) {
  gemel::check_rule(function, name, gemel::finite, x);
}

void check_not_nan(const char* function, const char* name, const gemel::Reals auto& x) {
  gemel::check_rule(function, name, gemel::not_nan, x);
}

void check_positive(const char* function, const char* name, const gemel::Reals auto& x) {
  gemel::check_rule(function, name, gemel::positive, x);
}

void check_positive_finite(const char* function, const char* name, const gemel::Reals auto& x) {
  gemel::check_rule(function, name, gemel::positive_finite, x);
}

void check_nonnegative(const char* function, const char* name, const gemel::Reals auto& x) {
  gemel::check_rule(function, name, gemel::nonnegative, x);
}

void check_greater_or_equal(const char* function, const char* name, const gemel::Reals auto& x,
                            const gemel::Reals auto& bound) {
  gemel::check_rule(function, name, gemel::at_least<1>, x, bound);
}

void check_less_or_equal(const char* function, const char* name, const gemel::Reals auto& x,
                         const gemel::Reals auto& bound) {
  gemel::check_rule(function, name, gemel::at_most<1>, x, bound);
}

template <class T>
[[noreturn]] void throw_domain_error(const char* function, const char* name, const T& value,
                                     const char* before, const char* after = "") {
  std::ostringstream problem;
  problem << before << value << after;
  gemel::reject_argument(function, name, problem.str());
}

}  // namespace stan::math

namespace gemel {

[[noreturn, gnu::cold, gnu::noinline]] inline void refuse_declared_size(const char* variable,
                                                                        const char* expression,
                                                                        int size, int least) {
  refuse_argument(variable, "Declared size",
                  std::string(expression) + " is " + std::to_string(size) +
                      ", but must be at least " + std::to_string(least) + "!");
}

GEMEL_INLINE void check_declared_size(const char* variable, const char* expression, int size,
                                      int least) {
  if (size < least) [[unlikely]] {
    refuse_declared_size(variable, expression, size, least);
  }
}

}  // namespace gemel

namespace stan::math {

inline void validate_non_negative_index(const char* variable, const char* expression, int size) {
  gemel::check_declared_size(variable, expression, size, 0);
}

inline void validate_positive_index(const char* variable, const char* expression, int size) {
  gemel::check_declared_size(variable, expression, size, 1);
}

inline void validate_unit_vector_index(const char* variable, const char* expression, int size) {
  gemel::check_declared_size(variable, expression, size, 2);
}

}  // namespace stan::math
