// Ratios of factorials: binomial coefficients, and rising and falling factorials.
#pragma once

#include <stan/math/formulas/functions/gamma_ratio.hpp>

namespace gemel {

// lgamma(to) - lgamma(from). The caller supplies to - from, which their rounding may have spoiled.
auto lgamma_between(const auto& from, const auto& to, const auto& step) {
  return select(step < 0, -1.0, 1.0) * lgamma_step(select(step < 0, to, from), abs(step));
}

// The same for digamma.
auto digamma_between(const auto& from, const auto& to, const auto& step) {
  const auto sign = select(step < 0, -1.0, 1.0);
  return branch(
      from > 0 && to > 0,
      [&] { return sign * digamma_step(select(step < 0, to, from), sign * step); },
      [&] { return select(step == 0, 0.0, digamma(to) - digamma(from)); });
}

struct Lchoose {
  static constexpr auto arguments =
      bundle(Arg{"First argument", or_nan(from_minus_one)},
             Arg{"Second argument", or_nan(from_minus_one),
                 or_nan(Rule{"at most 1 more than the first, {}",
                             [](auto k, auto n) { return k <= n + 1; }, 0})});
  static constexpr bool out_of_line = true;

  // Where k or n - k is negative, the same four gamma functions are a moment at a lower point.
  static auto value(auto n, auto k) {
    const auto rest = n - k;
    const auto lowest = 1 + select(k < 0, k, 0.0) + select(rest < 0, rest, 0.0);
    return branch(
        lowest > 0.5,
        [&] {
          const auto sign = select(k * rest < 0, 1.0, -1.0);
          return sign * log_beta_moment(lowest, abs(k), abs(rest)) + 0.0;
        },
        [&] {
          const auto low = select(abs(k) < abs(rest), k, rest);
          const auto high = select(abs(k) < abs(rest), rest, k);
          return lgamma_between(high + 1, n + 1, low) - lgamma1p(low);
        });
  }

  static auto partials(auto f, auto n, auto k) {
    const auto rest = n - k;
    return select(
        f == -inf, bundle(0.0, 0.0),
        bundle(digamma_between(rest + 1, n + 1, k), digamma_between(k + 1, rest + 1, rest - k)));
  }
};
inline constexpr Function<Lchoose> lchoose;

struct LogRisingFactorial {
  static constexpr auto arguments =
      bundle(Arg{"First argument", or_nan(positive)}, Arg{"Second argument"});

  static auto value(auto x, auto n) { return lgamma_between(x, x + n, n); }
  static auto partials(auto, auto x, auto n) {
    return bundle(digamma_between(x, x + n, n), digamma(x + n));
  }
};

struct LogFallingFactorial {
  static constexpr auto arguments = LogRisingFactorial::arguments;

  // x + 1 - n, with the subtraction that can cancel done first.
  static auto bottom(const auto& x, const auto& n) {
    return select(x < 1, x + (1 - n), (x - n) + 1);
  }

  static auto value(auto x, auto n) { return lgamma_between(bottom(x, n), x + 1, n); }
  static auto partials(auto f, auto x, auto n) {
    return select(f == -inf, bundle(0.0, 0.0),
                  bundle(digamma_between(bottom(x, n), x + 1, n), digamma(bottom(x, n))));
  }
};

// x (x + step) (x + 2 step) ..., with n factors.
template <int step>
struct SteppedFactorial {
  static constexpr auto arguments =
      bundle(Arg{"First argument", not_nan}, Arg{"Second argument", nonnegative});

  // Within 400 factors the product overflows, or else is 0 with a derivative that overflows. The
  // factors that remain can then only change its sign, or make it 0.
  template <Use>
  static auto joint(auto x, auto n) {
    const auto state = iterate<Common<decltype(x), decltype(n)>>(
        bundle(0.0, 1.0, 0.0),
        [&](auto k, auto f, auto slope) {
          return k < n && abs(f) < inf && (f != 0 || abs(slope) < inf);
        },
        [&](auto, auto k, auto f, auto slope) {
          const auto factor = x + step * k;
          return bundle(k + 1, f * factor, slope * factor + f);
        },
        1000);
    const auto done = get<0>(state);
    const auto root = -step * x;
    const auto ahead = select(root < done, 0.0, select(root > n, n, ceil(root)) - done);
    const auto negatives = step > 0 ? ahead : n - done - ahead;
    const auto sign = select(floor(0.5 * negatives) == 0.5 * negatives, 1.0, -1.0);
    const auto vanishes = root >= done && root < n && floor(root) == root;
    return bundle(select(vanishes, 0.0, sign * get<1>(state)), sign * get<2>(state), no_partial);
  }
};

struct Choose {
  static constexpr auto arguments = bundle(Arg{"n", nonnegative}, Arg{"k", nonnegative});

  // Each partial product is itself a binomial coefficient, so it is exact until it passes an int.
  static double value(double n, double k) {
    double count = k > n ? 0 : 1;
    for (int i = 1; i <= std::min(k, n - k) && count < inf; ++i) {
      count = count * (n - i + 1) / i;
    }
    return count;
  }
};

}  // namespace gemel
