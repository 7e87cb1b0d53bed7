// Numbers that formulas share.
#pragma once

#include <limits>
#include <numbers>

namespace gemel {

inline constexpr double inf = std::numeric_limits<double>::infinity();
inline constexpr double nan = std::numeric_limits<double>::quiet_NaN();
inline constexpr double epsilon = std::numeric_limits<double>::epsilon();
inline constexpr double smallest_normal = std::numeric_limits<double>::min();
inline constexpr double pi = std::numbers::pi;
inline constexpr double sqrt_two = std::numbers::sqrt2;
inline constexpr double log_two = std::numbers::ln2;
inline constexpr double log_ten = std::numbers::ln10;
inline constexpr double log_pi = 1.144729885849400174143427;
inline constexpr double half_log_two_pi = 0.9189385332046727417803297;

}  // namespace gemel
