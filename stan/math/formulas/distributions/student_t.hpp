// Student's t distribution.
#pragma once

#include <stan/math/formulas/distributions/log_tail.hpp>
#include <stan/math/formulas/functions/incomplete_beta.hpp>

namespace gemel {

struct StudentT : FromLogTail<StudentT> {
  static constexpr auto arguments =
      bundle(Arg{"Random variable", not_nan}, Arg{"Degrees of freedom parameter", positive_finite},
             Arg{"Location parameter", finite}, Arg{"Scale parameter", positive_finite});
  static constexpr std::size_t location = 2;

  // Beyond this, w = z^2 / nu is taken by its log, since it may overflow.
  static constexpr double far_out = 1e100;

  static auto log_odds(const auto& distance, const auto& nu, const auto& sigma) {
    return 2 * (log(abs(distance)) - log(sigma)) - log(nu);
  }

  // The log of the standard density at 0, without its term in pi.
  static auto log_peak(const auto& nu) { return lgamma_step(0.5 * nu, 0.5) - 0.5 * log(nu); }

  static auto log_peak_partial(const auto& nu) {
    return 0.5 * (digamma_gap(0.5 * nu, 0.5) + log1pmx(1 / nu));
  }

  static auto lpdf(auto y, auto nu, auto mu, auto sigma) {
    const auto distance = y - mu;
    const auto inv_sigma = 1 / sigma;
    const auto inv_nu = 1 / nu;
    const auto z = distance * inv_sigma;
    const auto w = z * z * inv_nu;
    // The partial for sigma includes that of -log(sigma), with which it cancels for small nu.
    const auto ordinary = [&] {
      const auto log_base = log1p(w);
      const auto inverse = 1 / (1 + w);
      const auto share = w * inverse;
      const auto slope = (1 + inv_nu) * z * inverse * inv_sigma;
      const auto deviance =
          branch(share < 1e-3, [&] { return log1pmx(-share); }, [&] { return share - log_base; });
      return bundle(-0.5 * (nu + 1) * log_base, -slope, 0.5 * (deviance + share * inv_nu), slope,
                    (z * z - 1) * inverse * inv_sigma);
    };
    const auto far = [&] {
      const auto log_base = log_odds(distance, nu, sigma);
      const auto slope = (nu + 1) / distance;
      const auto inv_z = sigma / distance;
      return select(abs(distance) == inf, bundle(-inf, 0.0, -log_peak_partial(nu), 0.0, 0.0),
                    bundle(-0.5 * (nu + 1) * log_base, -slope, 0.5 * (1 - log_base + inv_nu), slope,
                           nu * (1 - inv_z * inv_z) * inv_sigma));
    };
    return terms(term<>(-0.5 * log_pi), term<1>(log_peak(nu), log_peak_partial(nu)),
                 term<3>(-log(sigma), no_partial),
                 term<0, 1, 2, 3>(branch(w < far_out, ordinary, far)));
  }

  // The tail beyond |z| is I_x(nu / 2, 1 / 2) / 2, with x = 1 / (1 + w).
  template <Use use>
  static auto log_tail(Tail tail, auto y, auto nu, auto mu, auto sigma) {
    const double sign = tail_sign(tail);
    const auto distance = y - mu;
    const auto z = distance / sigma;
    const auto w = z * z / nu;
    const auto log_height = [&] { return log_peak(nu) - 0.5 * log_pi; };

    // Each arm gives the value, the partial for nu, and sigma times those for y and sigma.
    const auto general = [&] {
      const auto log_w = branch(
          w < far_out && w > 1 / far_out, [&] { return log(w); },
          [&] { return log_odds(distance, nu, sigma); });
      const auto ratio =
          branch(w < far_out, [&] { return select(w > 1, 1 / w, w); }, [&] { return exp(-log_w); });
      const auto at = split_by_ratio(w > 1, ratio, select(w > 1, -log_w, log_w));
      const auto found = log_beta_tail<use.wants(1), false>(Tail::lower, 0.5 * nu, 0.5, at, 1.0);
      const auto log_beyond = get<0>(found) - log_two;
      const auto outer = sign * z < 0;
      const auto value =
          branch(outer, [&] { return log_beyond; }, [&] { return log1m_exp(log_beyond); });
      const auto log_share = select(outer, 0.0, log_beyond - value);
      const auto slopes = branch(
          abs(z) > 1,
          [&] {
            const auto pull = times_exp(2.0, get<3>(found) + log_share);
            return bundle(sign * pull / abs(z), select(outer, pull, -pull));
          },
          [&] {
            const auto slope = sign * exp(log_height() + 0.5 * (nu + 1) * at.log_x - value);
            return bundle(slope, -slope * z);
          });
      return bundle(value, times_exp(select(outer, 0.5, -0.5) * get<1>(found), log_share),
                    get<0>(slopes), get<1>(slopes));
    };
    // At the centre |z| has no derivative, but the density is nearly flat. Truncation at the
    // location, with data alone, is common and needs no work.
    const auto centre = [&] {
      if constexpr (use.wanted == 0) {
        return bundle(-log_two, 0.0, 0.0, 0.0);
      } else {
        const auto height = 2 * sign * exp(log_height());
        // The density's curvature is below rounding, but shows in second derivatives.
        const auto slope = height * (1 - 0.5 * (nu + 1) * w) / (1 + height * z);
        return bundle(log1p(height * z) - log_two, slope * z * log_peak_partial(nu), slope,
                      -slope * z);
      }
    };
    constexpr double flat = use.wanted == 0 ? 0 : 1e-9;
    const auto point = branch(abs(z) <= flat && w <= flat * flat, centre, general);
    const auto d_y = get<2>(point) / sigma;
    return bundle(get<0>(point), d_y, get<1>(point), -d_y, get<3>(point) / sigma);
  }
};

}  // namespace gemel
