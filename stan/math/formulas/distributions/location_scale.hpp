// The chain rule for families in which z = (y - mu) / sigma has a standard distribution.
//
// A Standard has lpdf(z), lcdf(z) and lccdf(z), each a bundle of the value and its slope. Its
// `log_constant` is the part of the log density that lpdf leaves out.
#pragma once

#include <stan/math/formulas/distribution.hpp>
#include <stan/math/formulas/functions/log_exp.hpp>

namespace gemel {

// From a value and slope at -z, those of the function of z.
auto reflected(const auto& point) { return bundle(get<0>(point), -get<1>(point)); }

// The value, then the partials for y, mu and sigma.
auto location_scale_chain(const auto& point, const auto& z, const auto& inv_sigma) {
  const auto d_y = get<1>(point) * inv_sigma;
  return flat_where(abs(z) == inf || get<0>(point) == -inf,
                    bundle(get<0>(point), d_y, -d_y, -d_y * z));
}

template <class Standard>
struct LocationScale {
  static constexpr auto arguments =
      bundle(Arg{"Random variable", not_nan}, Arg{"Location parameter", finite},
             Arg{"Scale parameter", positive_finite});
  static constexpr auto cdf_arguments = arguments;
  static constexpr std::size_t location = 1;

  static auto lpdf(auto y, auto mu, auto sigma) {
    const auto inv_sigma = 1 / sigma;
    const auto z = (y - mu) * inv_sigma;
    const auto point = Standard::lpdf(z);
    const auto d_y = get<1>(point) * inv_sigma;
    return terms(
        term<>(Standard::log_constant), value_term<2>(-log(sigma)),
        term<0, 1, 2>(flat_if_impossible(bundle(get<0>(point), d_y, -d_y, -d_y * z - inv_sigma))));
  }

  static auto lcdf(auto y, auto mu, auto sigma) {
    const auto z = (y - mu) * (1 / sigma);
    return location_scale_chain(Standard::lcdf(z), z, 1 / sigma);
  }

  static auto lccdf(auto y, auto mu, auto sigma) {
    const auto z = (y - mu) * (1 / sigma);
    return location_scale_chain(Standard::lccdf(z), z, 1 / sigma);
  }
};

// For a family in which w = shape log(y / scale) has a standard distribution: from that one's log
// tail, the value and the partials for y, the shape and the scale.
auto shape_scale_tail(auto standard, const auto& y, const auto& shape, const auto& scale) {
  const auto log_ratio = log_of_ratio(y, scale);
  const auto point = standard(shape * log_ratio);
  const auto d_log_y = get<1>(point) * shape;
  return flat_where(
      abs(log_ratio) == inf || get<0>(point) == -inf,
      bundle(get<0>(point), d_log_y / y, get<1>(point) * log_ratio, -d_log_y * (1 / scale)));
}

}  // namespace gemel
