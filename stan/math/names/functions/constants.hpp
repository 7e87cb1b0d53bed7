// Stan's named constants.
#pragma once

#include <stan/math/formulas/constants.hpp>

namespace stan::math {

constexpr double pi() { return gemel::pi; }
constexpr double e() { return std::numbers::e; }
constexpr double sqrt2() { return gemel::sqrt_two; }
constexpr double log2() { return gemel::log_two; }
constexpr double log10() { return gemel::log_ten; }
constexpr double not_a_number() { return gemel::nan; }
constexpr double positive_infinity() { return gemel::inf; }
constexpr double negative_infinity() { return -gemel::inf; }
constexpr double machine_precision() { return gemel::epsilon; }

inline constexpr double LOG_TWO_PI = 2 * gemel::half_log_two_pi;

}  // namespace stan::math
