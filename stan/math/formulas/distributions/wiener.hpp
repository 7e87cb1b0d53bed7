// The Wiener first passage time distribution, at the upper boundary. Its tails are not normalised:
// they add up to the probability of meeting that boundary.
#pragma once

#include <stan/math/formulas/distribution.hpp>
#include <stan/math/formulas/functions/first_passage_mass.hpp>
#include <stan/math/formulas/functions/first_passage_tails.hpp>

namespace gemel {
namespace detail {

// A bad second argument passes these, and is reported by its own rule.
inline constexpr Rule after_nondecision{"greater than the nondecision time, {}",
                                        [](auto y, auto tau) { return y > tau || !(tau < inf); },
                                        2};
inline constexpr Rule within_boundaries{
    "less than twice the distance from the bias, {}, to either boundary",
    [](auto spread, auto bias) { return !(spread >= 2 * bias || spread >= 2 * (1 - bias)); }, 3};

inline constexpr Arg wiener_drift_sd{"Inter-trial variability in drift rate", nonnegative_finite};

constexpr auto wiener_arguments(auto bias_rule, auto... variabilities) {
  return bundle(Arg{"Random variable", positive, after_nondecision},
                Arg{"Boundary separation", positive_finite},
                Arg{"Nondecision time", nonnegative_finite}, Arg{"A-priori bias", bias_rule},
                Arg{"Drift rate", finite}, variabilities...);
}

// From the log and its partials for (y - tau, alpha, ...) to those for (y, alpha, tau, ...).
auto with_nondecision_time(const auto& found, const auto& is_impossible) {
  return unpack(
      [&](const auto& value, const auto& d_time, const auto& d_alpha, const auto&... rest) {
        return select(is_impossible || value == -inf,
                      bundle(-inf, 0.0, 0.0, 0.0, (void(rest), 0.0)...),
                      bundle(value, d_time, d_alpha, -d_time, rest...));
      },
      found);
}

// Stan drops nothing of this density unless every argument is data.
template <class... T>
auto as_one_term(const Bundle<T...>& point) {
  return with_indices<sizeof...(T) - 1>([&](auto... i) { return terms(term<i...>(point)); });
}

template <std::size_t count>
auto first_members(const auto& all) {
  return with_indices<count>([&](auto... i) { return bundle(get<i>(all)...); });
}

struct WienerDensityBody {
  template <class L>
  static auto run(const L& t, const L& alpha, const L& beta, const L& delta, const L& sd) {
    const auto p = passage_density(t, Diffusion<L>{alpha, log(alpha), delta, sd},
                                   DiffusionStart<L>::at(1 - beta, beta));
    return with_nondecision_time(bundle(p.exponent + log(p.factor), p.d_time, p.d_separation,
                                        -p.d_near, p.d_drift, p.d_drift_sd),
                                 t == inf || beta == 0 || beta == 1);
  }
};

}  // namespace detail

// With variability in the drift.
struct WienerDrift {
  static constexpr auto arguments =
      detail::wiener_arguments(inner_probability, detail::wiener_drift_sd);

  static auto lpdf(auto y, auto alpha, auto tau, auto beta, auto delta, auto sd) {
    return detail::as_one_term(
        call_out_of_line<detail::WienerDensityBody>(y - tau, alpha, beta, delta, sd));
  }
};

// With variability in the drift, the start and the nondecision time.
struct WienerFull {
  static constexpr bool iterative = true;
  static constexpr auto arguments = detail::wiener_arguments(
      inner_probability, detail::wiener_drift_sd,
      Arg{"Inter-trial variability in A-priori bias", nonnegative, detail::within_boundaries},
      Arg{"Inter-trial variability in Nondecision time", nonnegative_finite});

  // `side` is -1 for the lower tail, 1 for the upper and 0 for the density.
  static auto log_mass(double side, auto y, auto alpha, auto tau, auto... rest) {
    return detail::with_nondecision_time(
        call_out_of_line<detail::PassageMassBody>(side, y - tau, alpha, rest...),
        side >= 0 && y == inf);
  }
  static auto lpdf(auto... x) { return detail::as_one_term(log_mass(0, x...)); }
  static auto lcdf(auto... x) { return log_mass(-1, x...); }
  static auto lccdf(auto... x) { return log_mass(1, x...); }
};

struct Wiener {
  static constexpr auto arguments = detail::wiener_arguments(probability);
  static constexpr auto cdf_arguments = detail::wiener_arguments(inner_probability);

  static auto lpdf(auto y, auto alpha, auto tau, auto beta, auto delta) {
    return detail::as_one_term(detail::first_members<6>(
        call_out_of_line<detail::WienerDensityBody>(y - tau, alpha, beta, delta, 0.0)));
  }

  static auto log_tail(double side, auto y, auto alpha, auto tau, auto beta, auto delta) {
    const auto closed =
        call_out_of_line<detail::PassageTailBody>(side, y - tau, alpha, beta, delta);
    return branch(
        get<0>(closed) <= inf,
        [&](const auto&...) { return detail::with_nondecision_time(closed, false); },
        [&](const auto&... x) {
          return detail::first_members<6>(WienerFull::log_mass(side, x..., 0.0, 0.0, 0.0));
        },
        y, alpha, tau, beta, delta);
  }
  static auto lcdf(auto... x) { return log_tail(-1, x...); }
  static auto lccdf(auto... x) { return log_tail(1, x...); }
};

}  // namespace gemel
