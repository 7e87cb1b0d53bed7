// The beta distribution, by its shapes and by its mean and precision.
#pragma once

#include <stan/math/formulas/distributions/log_tail.hpp>
#include <stan/math/formulas/functions/incomplete_beta.hpp>

namespace gemel {

// (shape - 1) log(x), with its partials for x and the shape. x may be 0.
auto beta_power(const auto& shape, const auto& x, const auto& log_x) {
  const auto flat = x == 0 && shape == 1;
  return bundle((shape - 1) * select(flat, 0.0, log_x), select(x == 0, 0.0, (shape - 1) / x),
                select(x == 0, 0.0, log_x));
}

// A beta log density in two parts, of which the first depends on the shapes alone. Large shapes
// leave all to the second, where the terms that cancel are taken together.
auto beta_log_density_parts(const auto& a, const auto& b, const auto& at, const auto& log_powers) {
  const auto large = a > large_beta_shape && b > large_beta_shape;
  return bundle(select(large, 0.0, -lbeta(a, b)),
                branch(
                    large && log_powers > -inf,
                    [&] { return log_beta_weight(a, b, at) - at.log_x - at.log_y; },
                    [&] { return log_powers; }));
}

struct Beta : FromLogTail<Beta> {
  static constexpr auto arguments =
      bundle(Arg{"Random variable", probability}, Arg{"First shape parameter", positive_finite},
             Arg{"Second shape parameter", positive_finite});

  template <Use use>
  static auto lpdf(auto y, auto a, auto b) {
    const auto at = split_at(y);
    const auto left = beta_power(a, at.x, at.log_x);
    const auto right = beta_power(b, at.y, at.log_y);
    const auto log_powers = [&] {
      if constexpr (use.keeps(0, 1) == use.keeps(0, 2)) {
        return get<0>(left) + get<0>(right);
      } else {
        return use.keeps(1) ? widen<Common<decltype(y), decltype(a), decltype(b)>>(get<0>(left))
                            : widen<Common<decltype(y), decltype(a), decltype(b)>>(get<0>(right));
      }
    }();
    const auto parts = [&] {
      if constexpr (use.keeps(1) && use.keeps(2)) {
        return beta_log_density_parts(a, b, at, log_powers);
      } else if constexpr (use.keeps(1)) {
        return bundle(lgamma_step(a, b), log_powers);
      } else if constexpr (use.keeps(2)) {
        return bundle(lgamma_step(b, a), log_powers);
      } else {
        return bundle(no_partial, log_powers);
      }
    }();
    const auto d_a = digamma_step(a, b);
    const auto d_b = digamma_step(b, a);
    // An infinite value has no gradient, so there the second term takes back the first's.
    return terms(term<1, 2>(get<0>(parts), d_a, d_b),
                 term<0, 1, 2>(branch(
                     abs(log_powers) == inf, [&] { return bundle(log_powers, 0.0, -d_a, -d_b); },
                     [&] {
                       return bundle(get<1>(parts), get<1>(left) - get<1>(right), get<2>(left),
                                     get<2>(right));
                     })));
  }

  template <Use use>
  static auto log_tail(Tail tail, auto y, auto a, auto b) {
    const auto at = split_at(y);
    const auto found = log_beta_tail<use.wants(1), use.wants(2)>(tail, a, b, at, 0.0);
    return bundle(get<0>(found), times_exp(tail_sign(tail), log_beta_tail_slope(found, a, b, at)),
                  get<1>(found), get<2>(found));
  }
};

struct BetaProportion : FromLogTail<BetaProportion> {
  static constexpr auto arguments =
      bundle(Arg{"Random variable", probability}, Arg{"Location parameter", inner_probability},
             Arg{"Precision parameter", positive_finite});

  // Close to the mean of a narrow density, the shapes' plain partials cancel in the precision's.
  static auto near_narrow_peak(const auto& y, const auto& mu, const auto& kappa) {
    const auto spread = mu * (1 - mu);
    return kappa * spread > large_beta_shape && abs(y - mu) < 0.5 * spread;
  }

  template <Use use>
  static auto lpdf(auto y, auto mu, auto kappa) {
    const auto a = mu * kappa;
    const auto b = (1 - mu) * kappa;
    const auto at = split_at(y);
    const auto left = beta_power(a, at.x, at.log_x);
    const auto right = beta_power(b, at.y, at.log_y);
    const auto log_powers = get<0>(left) + get<0>(right);
    const auto parts = [&] {
      if constexpr (use.keeps(2)) {
        return beta_log_density_parts(a, b, at, log_powers);
      } else {
        return bundle(-lgamma(a) - lgamma(b), log_powers);
      }
    }();
    const auto step_a = digamma_step(a, b);
    const auto step_b = digamma_step(b, a);
    const auto d_a = get<2>(left) + step_a;
    const auto d_b = get<2>(right) + step_b;
    const auto d_kappa = branch(
        near_narrow_peak(y, mu, kappa),
        [&] {
          return mu * tied_beta_weight_partial(a, b, at) +
                 (1 - mu) * tied_beta_weight_partial(b, a, at.swapped());
        },
        [&] { return mu * d_a + (1 - mu) * d_b; });
    return terms(term<1, 2>(get<0>(parts), no_partial, no_partial),
                 term<0, 1, 2>(select(abs(log_powers) == inf, bundle(log_powers, 0.0, 0.0, 0.0),
                                      bundle(get<1>(parts), get<1>(left) - get<1>(right),
                                             kappa * (d_a - d_b), d_kappa))));
  }

  // A tail's partial for a tiny precision. The tail is then nearly mu or 1 - mu, whose large
  // partials for the two shapes cancel, so that factor is left out. `side` is as in LogBetaTail.
  struct TinyPrecisionPartial {
    template <class L>
    static L run(const L& side, const L& y, const L& mu, const L& kappa) {
      const auto lower = y < 0.5;
      const L x = select(lower, y, 1 - y);
      const auto a = select(lower, mu, 1 - mu) * seed(kappa);
      const auto b = select(lower, 1 - mu, mu) * seed(kappa);
      const auto rest = a * log(x) - log_beta_moment(1.0, a, b) +
                        detail::log_inc_beta_series_sum(a, b, widen<Dual<L>>(x));
      const L log_found = rest.val_ + select(lower, log1p(-mu), log(mu));
      const L scale = select(select(lower, -side, side) > 0, 1.0, -1 / expm1(-log_found));
      return select(x == 0, 0.0, scale * rest.d_);
    }
  };

  template <Use use>
  static auto log_tail(Tail tail, auto y, auto mu, auto kappa) {
    constexpr bool shapes = use.wants(1) || use.wants(2);
    const auto a = mu * kappa;
    const auto b = (1 - mu) * kappa;
    const auto at = split_at(y);
    const auto tied = near_narrow_peak(y, mu, kappa);
    const auto found = log_beta_tail<shapes, shapes>(tail, a, b, at, select(tied, 1.0, 0.0));
    const double sign = tail_sign(tail);
    const auto d_kappa = branch(
        use.wants(2) && kappa < 0.01,
        [&] {
          return call_out_of_line<TinyPrecisionPartial>(-sign, y, mu,
                                                        select(kappa < 0.01, kappa, 0.01));
        },
        [&] { return mu * get<1>(found) + (1 - mu) * get<2>(found); });
    const auto drift = select(tied, sign * exp(get<3>(found)) / (mu * (1 - mu)), 0.0);
    return bundle(get<0>(found), times_exp(sign, log_beta_tail_slope(found, a, b, at)),
                  kappa * (get<1>(found) - get<2>(found)) - drift, d_kappa);
  }
};

}  // namespace gemel
