// The exponential distribution.
#pragma once

#include <stan/math/formulas/distributions/location_scale.hpp>

namespace gemel {

struct Exponential {
  static constexpr auto arguments =
      bundle(Arg{"Random variable", nonnegative}, Arg{"Inverse scale parameter", positive_finite});
  static constexpr bool has_simple_lccdf = true;

  static auto lpdf(auto y, auto beta) {
    return terms(value_term<1>(log(beta)),
                 term<0, 1>(flat_if_impossible(bundle(-beta * y, -beta, 1 / beta - y))));
  }

  static auto lcdf(auto y, auto beta) {
    const auto point = log_exponential_cdf(beta * y, [&] { return log(y) + log(beta); });
    return flat_if_impossible(bundle(get<0>(point), get<1>(point) / y, get<1>(point) * (1 / beta)));
  }

  static auto lccdf(auto y, auto beta) { return flat_if_impossible(bundle(-beta * y, -beta, -y)); }
};

}  // namespace gemel
