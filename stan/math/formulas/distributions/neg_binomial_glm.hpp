// The negative binomial distribution by log mean, with the terms that its GLM drops.
#pragma once

#include <stan/math/formulas/distributions/neg_binomial.hpp>

namespace gemel {

// Under propto the plain density keeps or drops its binomial coefficient whole. The GLM always
// drops 1 / n!, and also phi^phi where phi is data.
struct NegBinomial2LogGlm : NegBinomial2Log {
  template <Use use>
  static auto lpdf(auto n, auto eta, auto phi) {
    const auto dropped = [&] {
      if constexpr (!use.propto) {
        return 0.0;
      } else if constexpr (use.wants(2)) {
        return -lgamma(n + 1);
      } else {
        return phi * log(phi);
      }
    }();
    return unpack(
        [&](const auto&... each) {
          return terms(each..., term<0, 1, 2>(-dropped, no_partial, no_partial, no_partial));
        },
        NegBinomial2Log::lpdf<use>(n, eta, phi));
  }
};

}  // namespace gemel
