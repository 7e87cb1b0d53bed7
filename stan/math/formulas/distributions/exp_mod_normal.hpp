// The exponentially modified normal distribution.
//
// With z = (y - mu) / sigma, k = lambda sigma and Mills' ratio M = Q / phi, the density is lambda G
// where G = phi(z) M(k - z). The tails are Phi(z) - G and Q(z) + G.
#pragma once

#include <stan/math/formulas/distributions/location_scale.hpp>
#include <stan/math/formulas/functions/normal_tail.hpp>

namespace gemel {

namespace detail {

// log(G), then its slope in z, from the normal tail at k - z. Each form cancels on the other's
// side.
auto exp_mod_normal_kernel(const auto& z, const auto& k, const auto& shifted) {
  return select(z < k,
                bundle(shifted.log_mills - 0.5 * z * z - half_log_two_pi, shifted.excess - z),
                bundle(k * (0.5 * k - z) + shifted.log_tail, shifted.hazard - k));
}

// log(1 - G / Phi(z)), then the log cdf's slopes in z and in log(k). `start` and `end` are the
// normal tails at -z and k - z, between which the hazard's excess integrates to -log(G / Phi(z)).
template <class L>
auto exp_mod_normal_rest(const L& z, const L& k, const NormalTail<L>& start,
                         const NormalTail<L>& end) {
  // Over a short span the ends cancel, and the two-point Gauss rule is within 1e-12.
  const auto by_quadrature = [&] {
    L mean = widen<L>(0.0);
    L lead = widen<L>(0.0);   // of the end's excess over the mean, by parts
    L chord = widen<L>(1.0);  // of the hazard
    for (const double side : {-0.5, 0.5}) {
      const double at = 0.5 + side * std::numbers::inv_sqrt3;
      const auto node = normal_tail(at * k - z);
      const L slope =
          select(z < 0, square(node.excess) - node.shortfall, node.hazard * node.excess - 1);
      mean = mean + 0.5 * node.excess;
      lead = lead + (0.5 * at) * k * slope;
      chord = chord + 0.5 * slope;
    }
    const auto rest = log_exponential_cdf(k * mean, [&] { return log(k * mean); });
    return bundle(get<0>(rest), select(z < 0, start.hazard / chord, get<1>(rest) / mean),
                  get<1>(rest) * (1 + lead / mean));
  };
  const auto by_ends = [&] {
    const L log_share = select(z < k, end.log_mills - start.log_mills,
                               k * (0.5 * k - z) + end.log_tail - start.log_tail);
    const L log_rest = log1m_exp(log_share);
    const L d_z = select(z < 0, start.hazard / (1 + (end.excess - start.excess) / k),
                         k * exp(log_share - log_rest));
    return bundle(log_rest, d_z, d_z * end.excess);
  };
  return branch(k < 0.003 * select(z < -1, -z, 1.0), by_quadrature, by_ends);
}

// The log of a tail, then its slopes in z, log(sigma) and log(lambda). The upper tail's slopes are
// divided by k.
template <bool lower>
struct ExpModNormalTail {
  template <class L>
  static Bundle<L, L, L, L> run(const L& z, const L& k) {
    return branch(
        abs(z) < 3 && k > 0.05 && k < 5, [&] { return directly(z, k); },
        [&] { return by_logs(z, k); });
  }

  // In the ordinary range the differences lose at most three digits.
  template <class L>
  static Bundle<L, L, L, L> directly(const L& z, const L& k) {
    const L g = exp(k * (0.5 * k - z)) * std_normal_probability(z - k);
    const L density = std_normal_density(z);
    const L cdf = std_normal_probability(z) - g;
    const L scale = lower ? k / cdf : -1 / (1 - cdf);
    const L value = lower ? log(cdf) : log1p(-cdf);
    return bundle(value, scale * g, scale * (density - k * g), scale * (density - (k - z) * g));
  }

  template <class L>
  static Bundle<L, L, L, L> by_logs(const L& z, const L& k) {
    const auto start = normal_tail(-z);
    const auto end = normal_tail(k - z);
    const auto kernel = exp_mod_normal_kernel(z, k, end);
    const auto rest = exp_mod_normal_rest(z, k, start, end);
    const L log_lower = select(start.log_tail == -inf, -inf, start.log_tail + get<0>(rest));
    const auto point = [&](const L& value, const L& d_z, const L& d_log_lambda) {
      return select(abs(z) == inf, bundle(select(lower ? z < 0 : z > 0, -inf, 0.0), 0.0, 0.0, 0.0),
                    bundle(value, d_z, d_z * get<1>(kernel), d_log_lambda));
    };
    if constexpr (lower) {
      return point(log_lower, get<1>(rest), get<2>(rest));
    } else {
      const auto upper = normal_tail(z);
      const L value = branch(
          log_lower < -log_two, [&] { return log1m_exp(log_lower); },
          [&] { return log_sum_exp(upper.log_tail, get<0>(kernel)); });
      const L share = inv_logit(end.log_mills - upper.log_mills);
      return point(value, -share, -share * end.excess);
    }
  }
};

}  // namespace detail

struct ExpModNormal {
  static constexpr auto arguments =
      bundle(Arg{"Random variable", not_nan}, Arg{"Location parameter", finite},
             Arg{"Scale parameter", positive_finite}, Arg{"Inv_scale parameter", positive_finite});
  static constexpr std::size_t location = 1;

  // Stan writes the density with erfc = 2 Q, and propto drops the 1/2 that this leaves.
  static auto lpdf(auto y, auto mu, auto sigma, auto lambda) {
    const auto inv_sigma = 1 / sigma;
    const auto z = (y - mu) * inv_sigma;
    const auto k = lambda * sigma;
    const auto shifted = normal_tail(k - z);
    const auto kernel = detail::exp_mod_normal_kernel(z, k, shifted);
    const auto d_y = get<1>(kernel) * inv_sigma;
    const auto d_log_sigma =
        select(z < k, z * z - shifted.excess * (z + k), k * k - shifted.hazard * (z + k));
    const auto d_log_lambda =
        select(z < k, shifted.shortfall - z * shifted.excess, 1 - k * shifted.excess);
    return terms(term<>(-log_two), value_term<3>(log(lambda)),
                 term<0, 1, 2, 3>(flat_if_impossible(bundle(get<0>(kernel) + log_two, d_y, -d_y,
                                                            d_log_sigma * inv_sigma,
                                                            d_log_lambda * (1 / lambda)))));
  }

  template <bool lower>
  static auto log_tail(auto y, auto mu, auto sigma, auto lambda) {
    const auto point =
        call_out_of_line<detail::ExpModNormalTail<lower>>((y - mu) * (1 / sigma), lambda * sigma);
    const auto scaled = [&](const auto& per_sigma, const auto& per_lambda) {
      const auto d_y = get<1>(point) * per_sigma;
      return flat_if_impossible(
          bundle(get<0>(point), d_y, -d_y, get<2>(point) * per_sigma, get<3>(point) * per_lambda));
    };
    if constexpr (lower) {
      return scaled(1 / sigma, 1 / lambda);
    } else {
      return scaled(lambda, sigma);
    }
  }

  static auto lcdf(auto... x) { return log_tail<true>(x...); }
  static auto lccdf(auto... x) { return log_tail<false>(x...); }
};

}  // namespace gemel
