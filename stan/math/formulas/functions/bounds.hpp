// Elementwise constraint transforms, with their log Jacobians and inverses.
// An infinite bound is no bound.
#pragma once

#include <stan/math/formulas/functions/log_exp.hpp>

namespace gemel {

// side is 1 for a lower bound and -1 for an upper one.
template <int side>
struct OneBound {
  template <Use>
  static auto joint(auto x, auto bound) {
    return branch(
        bound == -side * inf, [&] { return bundle(x, 1.0, 0.0); },
        [&] {
          const auto distance = side * exp(x);
          // An infinite slope would make the gradient NaN, even where nothing reads the result.
          return bundle(bound + distance, select(abs(distance) == inf, 0.0, distance), 1.0);
        });
  }

  struct LogJacobian {
    template <Use>
    static auto joint(auto x, auto bound) {
      const auto open = bound == -side * inf;
      return bundle(select(open, 0.0, x), select(open, 0.0, 1.0), no_partial);
    }
  };

  struct Inverse {
    static constexpr auto arguments =
        bundle(Arg{side > 0 ? "Lower bounded variable" : "Upper bounded variable",
                   Rule{side > 0 ? "greater than or equal to {}" : "less than or equal to {}",
                        [](auto y, auto bound) { return side * y >= side * bound; }, 1}},
               Arg{"Bound"});

    template <Use>
    static auto joint(auto y, auto bound) {
      const auto slope = 1 / (y - bound);
      return select(bound == -side * inf, bundle(y, 1.0, 0.0),
                    bundle(log(side * (y - bound)), slope, -slope));
    }
  };
};
using LowerBound = OneBound<1>;
using UpperBound = OneBound<-1>;

struct TwoBounds {
  // Uses the one-sided formula where a bound is infinite.
  template <class Lower, class Upper>
  static auto unless_open(auto x, auto lower, auto upper, auto closed) {
    return branch(lower > -inf && upper < inf, closed, [&] {
      const auto from_below = Lower::template joint<Use{}>(x, lower);
      const auto from_above = Upper::template joint<Use{}>(x, upper);
      return select(upper < inf,
                    bundle(get<0>(from_above), get<1>(from_above), 0.0, get<2>(from_above)),
                    bundle(get<0>(from_below), get<1>(from_below), get<2>(from_below), 0.0));
    });
  }

  static constexpr auto arguments =
      bundle(Arg{"Unconstrained variable"}, Arg{"Lower bound"}, Arg{"Upper bound", above<1>});

  template <Use>
  static auto joint(auto x, auto lower, auto upper) {
    return unless_open<LowerBound, UpperBound>(x, lower, upper, [&] {
      // Measuring from the nearer bound keeps the result inside the interval.
      const auto small = decay(x);
      const auto far = 1 / (1 + small);
      const auto near = small * far;
      const auto distance = (upper - lower) * near;
      return select(x < 0, bundle(lower + distance, distance * far, far, near),
                    bundle(upper - distance, distance * far, near, far));
    });
  }

  struct LogJacobian {
    template <Use>
    static auto joint(auto x, auto lower, auto upper) {
      return unless_open<LowerBound::LogJacobian, UpperBound::LogJacobian>(x, lower, upper, [&] {
        const auto width = upper - lower;
        const auto small = decay(x);
        const auto sign = select(x < 0, 1.0, -1.0);
        return bundle(log(width) + sign * x - 2 * log1p_of_fraction(small),
                      sign * (1 - small) * (1 / (1 + small)), -1 / width, 1 / width);
      });
    }
  };

  struct Inverse {
    static constexpr auto arguments = bundle(Arg{"Bounded variable", at_least<1>, at_most<2>},
                                             Arg{"Lower bound"}, Arg{"Upper bound"});
    // Makes an error of the NaN that equal bounds give.
    static constexpr bool iterative = true;

    template <Use>
    static auto joint(auto y, auto lower, auto upper) {
      return unless_open<LowerBound::Inverse, UpperBound::Inverse>(y, lower, upper, [&] {
        const auto below = y - lower;
        const auto beyond = upper - y;
        return bundle(log(below) - log(beyond), 1 / below + 1 / beyond, -1 / below, -1 / beyond);
      });
    }
  };
};

struct OffsetMultiplier {
  static constexpr auto arguments =
      bundle(Arg{"Variable"}, Arg{"Offset", finite}, Arg{"Multiplier", positive_finite});

  template <Use>
  static auto joint(auto x, auto offset, auto multiplier) {
    return bundle(offset + multiplier * x, multiplier, 1.0, x);
  }

  struct LogJacobian {
    template <Use>
    static auto joint(auto, auto, auto multiplier) {
      return bundle(log(multiplier), no_partial, no_partial, 1 / multiplier);
    }
  };

  struct Inverse {
    static constexpr auto arguments = OffsetMultiplier::arguments;

    template <Use>
    static auto joint(auto y, auto offset, auto multiplier) {
      const auto x = (y - offset) / multiplier;
      return bundle(x, 1 / multiplier, -1 / multiplier, -x / multiplier);
    }
  };
};

}  // namespace gemel
