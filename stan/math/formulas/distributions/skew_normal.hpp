// The skew normal distribution.
#pragma once

#include <stan/math/formulas/distributions/location_scale.hpp>
#include <stan/math/formulas/functions/owens_t.hpp>

namespace gemel {

namespace detail {

// The standard log cdf, then its partials for z and alpha.
//
// With h = |z| and the wedge U(h, |alpha|) of owens_t.hpp, the outer tail, which leads away from 0,
// is 2 U on the light side and 2 Q(h) - 2 U on the heavy side, where U is at most Q(h) / 2.
struct SkewNormalLogCdf {
  template <class L>
  static Bundle<L, L, L> run(const L& z, const L& alpha) {
    const L h = select(z < 0, -z, z);
    const L a = select(alpha < 0, -alpha, alpha);
    const L b = a * h;
    const auto is_heavy = (z < 0 && alpha < 0) || (z >= 0 && alpha >= 0);
    const L wedge = scaled_normal_wedge(h, a, b);
    const L log_light = log(2 * wedge) - 0.5 * (h * h + b * b);
    const L spread = (0.5 / pi) / (1 + a * a);
    const auto tail = normal_tail(select(is_heavy, h, b));
    const auto outer = branch(
        is_heavy,
        [&] {
          const L scale = sqrt_two_pi * tail.hazard * exp(-0.5 * b * b);
          const L rest = 1 - wedge * scale;
          return bundle(tail.log_tail + log(2 * rest),
                        -tail.hazard * std_normal_probability(b) / rest, spread * scale / rest);
        },
        [&] { return bundle(log_light, (-0.5 / pi) / (wedge * tail.hazard), -spread / wedge); });
    const L p_outer = exp(get<0>(outer));
    const L p_inner = select(is_heavy, erf(h * (1 / sqrt_two)) + exp(log_light), 1 - p_outer);
    const L d_h = get<1>(outer);
    const L d_alpha = select(alpha < 0, -get<2>(outer), get<2>(outer));
    const auto point = branch(
        z < 0,
        [&] { return bundle(select(p_inner < 0.5, log1m(p_inner), get<0>(outer)), -d_h, d_alpha); },
        [&] {
          const L odds = p_outer / p_inner;
          const auto inner =
              probability_and_log(p_inner < 0.5, select(p_inner < 0.5, p_inner, p_outer));
          return flat_where(p_outer == 0, bundle(get<1>(inner), -odds * d_h, -odds * d_alpha));
        });
    return select(h == inf, bundle(select(z < 0, -inf, 0.0), 0.0, 0.0), point);
  }
};

}  // namespace detail

struct SkewNormal {
  static constexpr auto arguments =
      bundle(Arg{"Random variable", not_nan}, Arg{"Location parameter", finite},
             Arg{"Scale parameter", positive}, Arg{"Shape parameter", finite});
  static constexpr std::size_t location = 1;

  static auto lpdf(auto y, auto mu, auto sigma, auto alpha) {
    const auto inv_sigma = 1 / sigma;
    const auto z = (y - mu) * inv_sigma;
    const auto skew = normal_tail(-alpha * z);
    const auto d_y = (alpha * skew.hazard - z) * inv_sigma;
    const auto value = select(abs(z) == inf, -inf, skew.log_tail + log_two);
    return terms(
        term<>(-half_log_two_pi), value_term<2>(-log(sigma)), value_term<0, 1, 2>(-0.5 * z * z),
        term<0, 1, 2, 3>(
            flat_if_impossible(bundle(value, d_y, -d_y, -d_y * z - inv_sigma, z * skew.hazard))));
  }

  // The upper tail is the lower tail of the mirror image, which has `sign` -1.
  static auto log_tail(double sign, auto y, auto mu, auto sigma, auto alpha) {
    const auto z = (y - mu) * (1 / sigma);
    const auto point = call_out_of_line<detail::SkewNormalLogCdf>(sign * z, sign * alpha);
    const auto d_y = get<1>(point) * (sign / sigma);
    return flat_where(abs(z) == inf || get<0>(point) == -inf,
                      bundle(get<0>(point), d_y, -d_y, -d_y * z, sign * get<2>(point)));
  }

  static auto lcdf(auto... x) { return log_tail(1, x...); }
  static auto lccdf(auto... x) { return log_tail(-1, x...); }
};

}  // namespace gemel
