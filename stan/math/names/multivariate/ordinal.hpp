// The ordered logistic and ordered probit distributions.
#pragma once

#include <stan/math/formulas/distributions/ordinal.hpp>
#include <stan/math/names/multivariate/categorical.hpp>
#include <stan/math/random/normal.hpp>

#include <boost/random/uniform_01.hpp>

#include <algorithm>
#include <tuple>
#include <utility>

namespace gemel {

template <Vector C>
Span<ScalarOf<C>> checked_cut_points(const char* function, const Path& name, const C& c) {
  const auto cuts = scalars_of(c);
  const Span<double> values = values_in(cuts);
  check_ordered(function, name, values);
  check_rule(function, name, finite, view_of_span<1>(values));
  return cuts;
}

template <class D, bool propto, Counts N, Flat Lambda, Vectors C>
auto ordinal_log_mass(const char* function, const N& n, const Lambda& lambda, const C& c) {
  using S = ScalarOf<C>;
  const ScratchFor<Lambda, C> scratch;
  const Path name("Cut points");
  const S bottom = -inf;
  const S top = inf;
  const auto around = [&](Span<S> cuts, Index i, int outcome) {
    check_category(function, {i}, outcome, cuts.size() + 1);
    return std::pair(outcome > 1 ? cuts[outcome - 2] : bottom,
                     outcome <= cuts.size() ? cuts[outcome - 1] : top);
  };
  if constexpr (Array<N>) {
    const Index count = size_of(n);
    Span<S> cuts;
    if constexpr (Array<C>) {
      stan::math::check_size_match(function, "Random variable", count, "Cut points", size_of(c));
    } else {
      cuts = checked_cut_points(function, name, c);
    }
    if constexpr (!Real<Lambda>) {
      stan::math::check_size_match(function, "Random variable", count, "Location parameter",
                                   size_of(lambda));
    }
    S* const lower = tape.allocate<S>(count);
    S* const upper = tape.allocate<S>(count);
    for (Index i = 0; i < count; ++i) {
      if constexpr (Array<C>) {
        cuts = checked_cut_points(function, {name, static_cast<std::size_t>(i)}, c[i]);
      }
      std::tie(lower[i], upper[i]) = around(cuts, i, n[i]);
    }
    return log_density<D, propto>(function, lambda, view_of_span<1>(Span<S>{lower, count}),
                                  view_of_span<1>(Span<S>{upper, count}));
  } else {
    const auto [lower, upper] = around(checked_cut_points(function, name, c), -1, n);
    return log_density<D, propto>(function, lambda, lower, upper);
  }
}

// The category of lambda + noise.
int ordinal_category(const char* function, double lambda, double noise, const Vector auto& c) {
  const Scratch scratch;
  check_rule(function, "Location parameter", finite, lambda);
  const Span<double> cuts = checked_cut_points(function, "Cut points", c);
  return 1 + static_cast<int>(std::count_if(cuts.data, cuts.data + cuts.size(),
                                            [&](double cut) { return cut - lambda < noise; }));
}

}  // namespace gemel

namespace stan::math {

template <bool propto = false>
auto ordered_logistic_lpmf(const gemel::Counts auto& n, const gemel::Flat auto& lambda,
                           const gemel::Vectors auto& c) {
  return gemel::ordinal_log_mass<gemel::LogisticBetweenCutPoints, propto>("ordered_logistic_lpmf",
                                                                          n, lambda, c);
}

template <bool propto = false>
auto ordered_probit_lpmf(const gemel::Counts auto& n, const gemel::Flat auto& lambda,
                         const gemel::Vectors auto& c) {
  return gemel::ordinal_log_mass<gemel::NormalBetweenCutPoints, propto>("ordered_probit_lpmf", n,
                                                                        lambda, c);
}

int ordered_logistic_rng(double lambda, const gemel::Vector auto& c, auto& rng) {
  const double noise = gemel::logit(boost::random::uniform_01<>()(rng));
  return gemel::ordinal_category("ordered_logistic_rng", lambda, noise, c);
}

int ordered_probit_rng(double lambda, const gemel::Vector auto& c, auto& rng) {
  return gemel::ordinal_category("ordered_probit_rng", lambda,
                                 gemel::NormalGenerator::draw(rng, 0, 1), c);
}

}  // namespace stan::math
