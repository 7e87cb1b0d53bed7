// A distribution's cdf as a function formula, made from its log tails and its density. A
// distribution whose cdf is cheaper than its log may give `cdf` itself, with its partials.
//
// The partials of exp(lcdf) are lost where it underflows. Its second derivatives are l'' + l'^2
// for the log l, which cancels wherever the cdf is nearly linear: at the mode, and often near 0.
#pragma once

#include <stan/math/formulas/element.hpp>
#include <stan/math/formulas/functions/log_exp.hpp>

namespace gemel {

template <class D>
struct Cdf {
  using Lower = TailElement<D, Tail::lower>;
  using Upper = TailElement<D, Tail::upper>;

  static constexpr auto arguments = Lower::arguments;
  static constexpr bool iterative = true;

  struct LogDensity {
    template <Use use>
    static auto joint(auto... x) {
      return DensityElement<D>::template at<use>(x...);
    }
  };

  // The log of a tail near 1 is nearly linear in the cdf, so that its partials cancel least. It is
  // also the one that has slopes where the support starts; like a root's, an infinite one is 0.
  template <Use use>
  static auto from_tails(const auto& use_lower, const auto& lower, const auto&... x) {
    const auto value = exp(get<0>(lower));
    return with_indices<sizeof...(x)>([&](auto... i) {
      return branch(
          use_lower,
          [&] {
            return branch(
                get<0>(lower) > log_underflow,
                [&] { return bundle(value, value * get<i + 1>(lower)...); },
                [&] { return bundle(value, times_exp(get<i + 1>(lower), get<0>(lower))...); });
          },
          [&] {
            const auto upper = Upper::template log_tail<use>(x...);
            const auto scale = -exp(get<0>(upper));
            return bundle(select(get<0>(lower) == -inf, 1 + scale, value),
                          select(abs(get<i + 1>(upper)) < inf, scale * get<i + 1>(upper), 0.0)...);
          });
    });
  }

  // Where lcdf is made from lccdf, a cdf that is not small comes faster from that.
  template <Use use>
  struct FirstOrder {
    static auto run(auto... x) {
      const auto by_lower = [&] {
        const auto lower = Lower::template log_tail<use>(x...);
        return from_tails<use>(get<0>(lower) > -inf, lower, x...);
      };
      if constexpr (requires { requires D::has_simple_lccdf; }) {
        const auto upper = Upper::template log_tail<use>(x...);
        return branch(
            has_exact_complement(get<0>(upper)),
            [&] {
              return unpack(
                  [survival = exp(get<0>(upper))](const auto&, const auto&... partial) {
                    return bundle(1 - survival, -survival * partial...);
                  },
                  upper);
            },
            by_lower);
      } else {
        return by_lower();
      }
    }
  };

  // The cdf's partial for argument i over the density, where that is 1 or -1, and otherwise 0.
  static constexpr double shift(std::size_t i) {
    if constexpr (requires { D::location; }) {
      if (i == D::location) {
        return -1;
      }
    }
    return i == 0 ? 1 : 0;
  }

  template <Use use>
  static auto second_order(const auto&... x) {
    const auto lower = Lower::template log_tail<use>(x...);
    const auto log_p = get<0>(lower);
    auto point =
        from_tails<use>(log_p > -log_two || (log_p < log_underflow && log_p > -inf), lower, x...);
    for_indices<sizeof...(x)>([&](auto i) {
      if constexpr (use.wants(i) && shift(i) != 0) {
        const auto slope = abs(get<i + 1>(lower));
        get<i + 1>(point) = branch(
            slope > 0 && slope < inf,
            [&] { return times_exp(shift(i), Function<LogDensity>{}(x...)); },
            [&] { return get<i + 1>(point); });
      }
    });
    return point;
  }

  // On duals, the partials will be differentiated in their turn.
  template <Use use, class... X>
  static auto joint(X... x) {
    if constexpr (requires { D::cdf(x...); }) {
      return D::cdf(x...);
    } else if constexpr (use.wanted == 0) {
      return bundle(exp(get<0>(Lower::template log_tail<use>(x...))), (void(x), no_partial)...);
    } else if constexpr (dual_depth<X...> == 0) {
      return call_out_of_line<FirstOrder<use>>(x...);
    } else {
      return second_order<use>(x...);
    }
  }
};

}  // namespace gemel
