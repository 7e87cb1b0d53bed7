// The ordered logistic and ordered probit distributions, and ordered logistic regression.
#pragma once

#include <stan/math/formulas/distributions/ordinal.hpp>
#include <stan/math/names/bind.hpp>
#include <stan/math/names/multivariate/outcomes.hpp>
#include <stan/math/random/normal.hpp>

#include <boost/random/uniform_01.hpp>

#include <algorithm>

namespace gemel {

// One vector of cut points, or an array with one for each outcome.
template <class T>
concept CutPoints = Vectors<T> || OnDevice<T>;

template <Vector C>
auto checked_cut_points(const char* function, const Path& name, const C& c) {
  const auto cuts = span_of(c);
  const Span<double> values = values_in(cuts);
  check_ordered(function, name, values);
  check_rule(function, name, finite, view_of_span<1>(values));
  return cuts;
}

// Cut point k, counted from 1, with the infinities that stand before the first and after the last.
template <class Cuts>
ScalarOf<Cuts> cut_point(const Cuts& cuts, Index k) {
  if (k < 1 || k > cuts.size()) {
    return k < 1 ? -inf : inf;
  }
  if constexpr (std::is_same_v<Cuts, VarSpan>) {
    return cuts.element(k - 1);
  } else {
    return cuts[k - 1];
  }
}

// table[indices[i] + shift] for each i. Variables keep their slots, so nothing is recorded.
template <class S>
auto looked_up(const S* table, Span<int> indices, int shift) {
  const auto each = [&](auto read) {
    auto* const found = tape.allocate<decltype(read(*table))>(indices.size());
    for (Index i = 0; i < indices.size(); ++i) {
      found[i] = read(table[indices[i] + shift]);
    }
    return found;
  };
  if constexpr (Var<S>) {
    return view_of_span<1>(
        VarSpan{{each([](const var& x) { return x.val(); }), indices.size()},
                {.list = each([](const var& x) { return static_cast<Slot>(x.slot()); })}});
  } else {
    return view_of_span<1>(Span<S>{each([](const S& x) { return x; }), indices.size()});
  }
}

// Calls f with the cut points below and above each outcome. opencl/ordinal.hpp is its twin.
template <class N, class Cuts>
auto with_cut_points(const char* function, const N& n, const Cuts& cuts, auto f) {
  const Span<int> outcomes = checked_categories(function, n, cuts.size() + 1);
  if constexpr (Real<N>) {
    return f(cut_point(cuts, n - 1), cut_point(cuts, n));
  } else {
    auto* const table = tape.allocate<ScalarOf<Cuts>>(cuts.size() + 2);
    for (Index k = 0; k < cuts.size() + 2; ++k) {
      table[k] = cut_point(cuts, k);
    }
    return f(looked_up(table, outcomes, -1), looked_up(table, outcomes, 0));
  }
}

// The same where each outcome has cut points of its own.
template <class C>
auto with_own_cut_points(const char* function, Span<int> n, const std::vector<C>& c, auto f) {
  using S = ScalarOf<C>;
  stan::math::check_size_match(function, "Random variable", n.size(), "Cut points", size_of(c));
  S* const lower = tape.allocate<S>(n.size());
  S* const upper = tape.allocate<S>(n.size());
  for (Index i = 0; i < n.size(); ++i) {
    const auto cuts =
        checked_cut_points(function, {"Cut points", static_cast<std::size_t>(i)}, c[i]);
    check_category(function, {i}, n[i], cuts.size() + 1);
    lower[i] = cut_point(cuts, n[i] - 1);
    upper[i] = cut_point(cuts, n[i]);
  }
  return f(view_of_span<1>(Span<S>{lower, n.size()}), view_of_span<1>(Span<S>{upper, n.size()}));
}

// `location` is lambda, or else an intercept, x and beta. `between` takes each outcome's cut
// points.
template <class E, bool propto, class N, class C, class... Location>
ResultScalar<C, Location...> sum_between_cut_points(const char* function, const N& n, const C& c,
                                                    auto between, const Location&... location) {
  const ScratchFor<C, Location...> scratch;
  if constexpr (Array<C>) {
    return with_own_cut_points(function, host_outcomes(function, n), c, between);
  } else {
    const auto cuts = checked_cut_points(function, "Cut points", host_view<Dynamic, 1>(c));
    if constexpr (OnDevice<N> || OnDevice<C> || (OnDevice<Location> || ...)) {
      if (const auto total =
              drivers_for<N, C, Location...>().template ordinal<E, propto>(cuts, n, location...)) {
        return *total;
      }
    }
    return with_cut_points(function, host_outcomes(function, n), cuts, between);
  }
}

template <class D, bool propto, class N, class Lambda>
auto ordinal_log_mass(const char* function, const N& n, const Lambda& lambda, const auto& c) {
  if constexpr (!Real<N> && !Real<Lambda>) {
    stan::math::check_size_match(function, "Random variable", size_of(n), "Location parameter",
                                 size_of(lambda));
  }
  const auto between = [&](const auto& lower, const auto& upper) {
    return log_density<D, propto>(function, lambda, lower, upper);
  };
  return sum_between_cut_points<DensityElement<D>, propto>(function, n, c, between, lambda);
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
auto ordered_logistic_lpmf(const gemel::Outcomes auto& n, const gemel::Flat auto& lambda,
                           const gemel::CutPoints auto& c) {
  return gemel::ordinal_log_mass<gemel::LogisticBetweenCutPoints, propto>("ordered_logistic_lpmf",
                                                                          n, lambda, c);
}

template <bool propto = false>
auto ordered_probit_lpmf(const gemel::Outcomes auto& n, const gemel::Flat auto& lambda,
                         const gemel::CutPoints auto& c) {
  return gemel::ordinal_log_mass<gemel::NormalBetweenCutPoints, propto>("ordered_probit_lpmf", n,
                                                                        lambda, c);
}

template <bool propto = false>
auto ordered_logistic_glm_lpmf(const gemel::Outcomes auto& n, const gemel::Flat auto& x,
                               const gemel::Flat auto& beta, const gemel::CutPoints auto& c) {
  using D = gemel::LogisticBetweenCutPoints;
  constexpr const char* function = "ordered_logistic_glm_lpmf";
  gemel::check_outcomes_of_rows(function, n, x);
  const auto between = [&](const auto& lower, const auto& upper) {
    return gemel::glm_log_density<D, 0, propto>(function, x, 0.0, beta, lower, upper);
  };
  return gemel::sum_between_cut_points<gemel::GlmElement<D, 0>, propto>(function, n, c, between,
                                                                        0.0, x, beta);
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
