// The log of the gamma function, and its derivatives.
#pragma once

#include <stan/math/formulas/functions/circular.hpp>
#include <stan/math/formulas/series.hpp>

#include <array>
#include <cstddef>

namespace gemel {

// From here up, nine terms of each asymptotic series are within 1e-15.
inline constexpr double stirling_threshold = 8;

namespace detail {

// B_2, B_4, ..., B_18.
inline constexpr std::array even_bernoulli{
    1. / 6, -1. / 30, 1. / 42, -1. / 30, 5. / 66, -691. / 2730, 7. / 6, -3617. / 510, 43867. / 798};

constexpr double factorial(int n) { return n <= 1 ? 1 : n * factorial(n - 1); }

// B_2k (2k + order - 1)! / (2k)!: the series of DLMF 5.11.1 for order -1, of 5.11.2 for order 0
// and of 5.15.9 above that.
template <int order>
inline constexpr auto asymptotic_series = [] {
  auto series = even_bernoulli;
  for (int k = 1; k <= static_cast<int>(series.size()); ++k) {
    series[k - 1] *= factorial(2 * k + order - 1) / factorial(2 * k);
  }
  return series;
}();

template <int n>
auto integer_power(const auto& x) {
  if constexpr (n == 0) {
    return 1.0;
  } else {
    return x * integer_power<n - 1>(x);
  }
}

// lgamma(2 + z) for |z| <= 1/2: a Chebyshev fit of lgamma(2 + z) / z, within 6e-19.
auto lgamma_near_two(const auto& z) {
  static constexpr std::array fit{
      0.42278433509846713,    0.32246703342411326,     -0.0673523010531981,
      0.02058080842778038,    -0.0073855510286719986,  0.002890510331034267,
      -0.0011927539118428156, 0.0005096695154115458,   -0.00022315475400520507,
      9.945767355819498e-05,  -4.49263133791557e-05,   2.0505590755833454e-05,
      -9.438715099211532e-06, 4.38470440459836e-06,    -2.0439048107029907e-06,
      9.200527894968101e-07,  -4.3252393445604814e-07, 2.78740805211359e-07,
      -1.3219945666117874e-07};
  return z * polynomial(z, fit);
}

// pi times the distance from x to the nearest integer, which is exact before the product.
auto reduced_angle(const auto& x) {
  const auto fraction = x - trunc(x);
  return pi * select(abs(fraction) > 0.5, fraction - select(x < 0, -1.0, 1.0), fraction);
}

// The derivative of this order of cot(t), given c = cot(t).
template <int order>
auto cotangent_derivative(const auto& c) {
  if constexpr (order == 0) {
    return c;
  } else {
    return cotangent_derivative<order - 1>(dual(c, -(1 + c * c))).d_;
  }
}

}  // namespace detail

// lgamma(x) - ((x - 1/2) log(x) - x + log(2 pi) / 2), for x >= stirling_threshold.
auto stirling_remainder(const auto& x) {
  const auto inverse = 1 / x;
  return inverse * polynomial(inverse * inverse, detail::asymptotic_series<-1>);
}

template <int order>
struct Polygamma {
  static constexpr bool out_of_line = true;

  // The recurrence (DLMF 5.15.5) carries a small argument up to the asymptotic range.
  static auto of_positive(auto x) {
    using L = decltype(x);
    constexpr int shift = order == 0 ? 8 : 12;
    const auto small = x < shift;
    const L passed = branch(
        small,
        [&] {
          L sum = 0.0;
          for (int k = shift - 2; k >= 0; k -= 2) {
            const L low = x + k;
            const L high = x + (k + 1);
            sum = sum +
                  (detail::integer_power<order + 1>(low) + detail::integer_power<order + 1>(high)) /
                      detail::integer_power<order + 1>(low * high);
          }
          return sum;
        },
        [] { return 0.0; });
    const L z = select(small, x + shift, x);
    const L inverse = 1 / z;
    const L tail =
        inverse * (detail::factorial(order) / 2 +
                   inverse * polynomial(inverse * inverse, detail::asymptotic_series<order>));
    if constexpr (order == 0) {
      return log(z) - tail - passed;
    } else {
      const L size = detail::integer_power<order>(inverse) * (detail::factorial(order - 1) + tail) +
                     detail::factorial(order) * passed;
      return order % 2 == 1 ? size : -size;
    }
  }

  // Reflection, DLMF 5.15.6. At a pole an odd order is infinite, and an even one has no limit.
  static auto value(auto x) {
    const auto reflect = x <= 0;
    const auto right = of_positive(select(reflect, 1 - x, x));
    return branch(
        reflect,
        [&] {
          const auto angle = detail::reduced_angle(x);
          const auto turn = detail::integer_power<order + 1>(pi) *
                            detail::cotangent_derivative<order>(1 / tan(angle));
          return select(angle == 0, order % 2 == 1 ? inf : nan,
                        (order % 2 == 1 ? -right : right) - turn);
        },
        [&] { return right; });
  }

  static auto partials(auto, auto x) { return bundle(Function<Polygamma<order + 1>>{}(x)); }
};
using Digamma = Polygamma<0>;
using Trigamma = Polygamma<1>;
inline constexpr Function<Digamma> digamma;
inline constexpr Function<Trigamma> trigamma;

struct Lgamma {
  static constexpr bool out_of_line = true;

  // The recurrence (DLMF 5.5.1) carries a small argument to within 1/2 of 2. That keeps the
  // relative error small at the roots 1 and 2.
  static auto of_positive(auto x) {
    using L = decltype(x);
    return branch(
        x < stirling_threshold,
        [&] {
          const L nearest = floor(x + 0.5);
          const L z = x - nearest;
          L product = select(nearest < 1, x * (x + 1), select(nearest < 2, x, 1.0));
          for (int k = 2; k < stirling_threshold; ++k) {
            product = product * select(nearest > k, z + k, 1.0);
          }
          return detail::lgamma_near_two(z) + select(nearest < 2, -1.0, 1.0) * log(product);
        },
        [&] { return (x - 0.5) * (log(x) - 1) + (half_log_two_pi - 0.5) + stirling_remainder(x); });
  }

  // Reflection, DLMF 5.5.3.
  static auto value(auto x) {
    const auto right = of_positive(abs(x));
    return branch(
        x < 0,
        [&] {
          const auto sine = abs(sin(detail::reduced_angle(x)));
          return select(x == -inf, inf, log_pi - log(sine) - log(-x) - right);
        },
        [&] { return right; });
  }

  static auto partials(auto, auto x) { return bundle(digamma(x)); }
};
inline constexpr Function<Lgamma> lgamma;

// lgamma(1 + x), which keeps its relative accuracy for tiny x.
struct Lgamma1p {
  static constexpr bool out_of_line = true;

  static auto value(auto x) {
    return branch(
        abs(x) < 0.5, [&] { return detail::lgamma_near_two(x) - log1p(x); },
        [&] { return lgamma(1 + x); });
  }
  static auto partials(auto, auto x) { return bundle(digamma(1 + x)); }
};
inline constexpr Function<Lgamma1p> lgamma1p;

}  // namespace gemel
