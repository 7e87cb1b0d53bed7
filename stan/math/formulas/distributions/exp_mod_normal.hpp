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

// The log of a tail, its slope in z over k, its slope in k, and its slope in log(sigma) over k.
template <bool lower>
struct ExpModNormalTail {
  // log(G / Phi(z)), which is minus the integral of the hazard's excess from -z to k - z. Where the
  // ends would cancel, the two-point Gauss rule is within 1e-12.
  template <class L>
  static L log_share(const L& z, const L& k, const NormalTail<L>& start, const NormalTail<L>& end) {
    return branch(
        k < 0.003 * select(z < -1, -z, 1.0),
        [&] {
          constexpr double node = 0.5 * std::numbers::inv_sqrt3;
          const auto excess = [&](double at) { return normal_tail(at * k - z).excess; };
          return -0.5 * k * (excess(0.5 - node) + excess(0.5 + node));
        },
        [&] {
          return select(z < k, end.log_mills - start.log_mills,
                        k * (0.5 * k - z) + end.log_tail - start.log_tail);
        });
  }

  template <class L>
  static Bundle<L, L, L, L> run(const L& z, const L& k) {
    const auto start = normal_tail(-z);
    const auto end = normal_tail(k - z);
    const auto kernel = exp_mod_normal_kernel(z, k, end);
    const L share = log_share(z, k, start, end);
    const L log_rest = log1m_exp(share);
    const L log_lower = start.log_tail + log_rest;
    const auto point = [&](const L& value, const L& weight) {
      return select(abs(z) == inf, bundle(select(lower ? z < 0 : z > 0, -inf, 0.0), 0.0, 0.0, 0.0),
                    bundle(value, weight, weight * end.excess, weight * get<1>(kernel)));
    };
    if constexpr (lower) {
      return point(select(start.log_tail == -inf, -inf, log_lower), exp(share - log_rest));
    } else {
      const auto upper = normal_tail(z);
      const L value = branch(
          log_lower < -log_two, [&] { return log1m_exp(log_lower); },
          [&] { return log_sum_exp(upper.log_tail, get<0>(kernel)); });
      return point(value, -inv_logit(end.log_mills - upper.log_mills));
    }
  }
};

}  // namespace detail

struct ExpModNormal {
  static constexpr auto arguments =
      bundle(Arg{"Random variable", not_nan}, Arg{"Location parameter", finite},
             Arg{"Scale parameter", positive_finite}, Arg{"Inv_scale parameter", positive_finite});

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
    const auto d_y = lambda * get<1>(point);
    return flat_if_impossible(
        bundle(get<0>(point), d_y, -d_y, lambda * get<3>(point), sigma * get<2>(point)));
  }

  static auto lcdf(auto... x) { return log_tail<true>(x...); }
  static auto lccdf(auto... x) { return log_tail<false>(x...); }
};

}  // namespace gemel
