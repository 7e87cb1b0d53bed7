// Stan's name for the log of a mixture.
#pragma once

#include <stan/math/formulas/functions/log_mix.hpp>
#include <stan/math/names/bind.hpp>

namespace gemel {

template <class Theta, class Lambda>
ResultScalar<Theta, Lambda> log_mixture(const Theta& theta, const Lambda& lambda) {
  if (size_of(theta) != size_of(lambda)) {
    refuse_sizes("log_mix", "theta", size_of(theta), "lambda", size_of(lambda));
  }
  // The largest log density among the components that have any weight.
  double shift = -inf;
  {
    const Scratch scratch;
    const auto weight = value_reader(theta);
    const auto log_density = value_reader(lambda);
    for (Index k = 0; k < size_of(theta); ++k) {
      shift = weight(k) > 0 && log_density(k) > shift ? log_density(k) : shift;
    }
  }
  if (!std::isfinite(shift)) {
    return shift;
  }
  const auto total =
      sum_elements<FunctionElement<MixtureComponent, 3>>("log_mix", theta, lambda, shift);
  return elementwise<Add>("log_mix", shift, elementwise<Log>("log_mix", total));
}

}  // namespace gemel

namespace stan::math {

auto log_mix(const gemel::Flat auto& theta, const gemel::Flat auto& lambda1,
             const gemel::Flat auto& lambda2) {
  return gemel::elementwise<gemel::LogMix>("log_mix", theta, lambda1, lambda2);
}

// An array of containers of log densities gives the sum of their log mixtures.
template <gemel::Container Theta, gemel::Container Lambda>
auto log_mix(const Theta& theta, const Lambda& lambda) {
  gemel::check_rule("log_mix", "theta", gemel::probability, theta);
  gemel::check_rule("log_mix", "lambda", gemel::not_nan, lambda);
  if constexpr (gemel::NestedArray<Lambda>) {
    gemel::ResultScalar<Theta, Lambda> total = 0.0;
    for (const auto& row : lambda) {
      total = gemel::elementwise<gemel::Add>("log_mix", total, gemel::log_mixture(theta, row));
    }
    return total;
  } else {
    return gemel::log_mixture(theta, lambda);
  }
}

}  // namespace stan::math
