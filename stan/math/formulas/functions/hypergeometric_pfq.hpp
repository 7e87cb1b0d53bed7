// The hypergeometric function with any number of parameters, on doubles and their duals.
#pragma once

#include <stan/math/formulas/functions/hypergeometric.hpp>

#include <algorithm>
#include <array>
#include <numeric>
#include <span>

namespace gemel {

template <class L>
using PfqSeries = HypergeometricSeries<std::span<L>>;

namespace detail {

// The sum at z = 1 or -1 for p = q + 1, where term k falls only as k^-(excess + 1). At 1,
// Richardson's extrapolation removes one power of k from the remainder each time that k doubles.
// At -1, neighbouring sums are averaged again and again: Euler's transformation, DLMF 3.9(ii).
template <class L>
L sum_on_unit_circle(const PfqSeries<L>& series, double z, const L& excess) {
  using Series = PfqSeries<L>;
  double largest = 8;
  for (const auto& range : {series.tops, series.bottoms}) {
    largest = std::max({largest, abs(primal(range.front())), abs(primal(range.back()))});
  }
  auto s = Series::start();
  std::array<L, 20> row{};
  double last = 4 * ceil(largest);
  for (std::size_t level = 0; level < row.size() && last <= Series::most_terms; ++level) {
    s = series.add_terms(s, z, last);
    L estimate = get<Series::sum>(s);
    if (!Series::is_unfinished(s)) {
      return select(Series::is_accurate(s, estimate), estimate, nan);
    }
    if (z > 0 && excess <= 0) {
      break;
    }
    last += z > 0 ? last : 1;
    L change = estimate;
    for (std::size_t j = 0; j < level; ++j) {
      const L shrink = z > 0 ? exp2(-(excess + static_cast<double>(j))) : L(-1);
      const L older = std::exchange(row[j], estimate);
      estimate = estimate + (estimate - older) * (shrink / (1 - shrink));
      change = estimate - older;
    }
    row[level] = estimate;
    if (level > 1 && abs(primal(change)) <= (z > 0 ? 2e-11 : 1e-13) * abs(primal(estimate)) &&
        leaf_magnitude(change) <= 1e-10 * leaf_magnitude(estimate)) {
      get<Series::weighted>(s) = 0.0;  // it need not converge here
      return select(Series::is_accurate(s, estimate), estimate, nan);
    }
  }
  return nan;
}

template <class L>
L sum_pfq(const PfqSeries<L>& series, double z) {
  using Series = PfqSeries<L>;
  const auto s = series.add_terms(Series::start(), z, Series::most_terms);
  const L sum = get<Series::sum>(s);
  return select(
      (!Series::is_unfinished(s) && Series::is_accurate(s, sum)) || series.is_infinite(s, z), sum,
      nan);
}

// Kummer's transformation (DLMF 13.2.39) makes the terms of 1F1 positive for z < 0.
template <class L>
L sum_kummer(const L& a, const L& b, double z) {
  std::array tops{b - a};
  std::array bottoms{select(b < 1, b, 1.0), select(b < 1, 1.0, b)};
  const L sum = sum_pfq<L>({tops, bottoms}, -z);
  return select(sum == inf, nan, sum * exp(0.5 * z) * exp(0.5 * z));
}

// The same for a small a, whose partials need the distance from 1: the mean, under a Poisson
// distribution at -z, of (b - a)_k / (b)_k - 1.
template <class L>
L sum_kummer_near_one(const L& a, const L& b, double z) {
  double weight = exp(z);
  L gap = 0.0;
  L sum = 0.0;
  for (double k = 0; k < 1 - z || still_matters(L(weight * gap), sum); ++k) {
    gap = gap - (1 + gap) * (a / (b + k));
    weight *= -z / (k + 1);
    sum = sum + weight * gap;
  }
  return 1 + sum;
}

}  // namespace detail

// NaN where the series diverges or cancels, and no transformation helps. The 1 that stands for k!
// is the last of the bottoms on entry, and both ranges end up sorted.
template <class L>
L generalised_hypergeometric(const PfqSeries<L>& series, double z) {
  const auto [a, b] = series;
  const std::size_t p = a.size();
  const std::size_t q = b.size() - 1;
  const L first_bottom = b[0];
  if (p == 2 && q == 1) {
    return gauss_hypergeometric(a[0], a[1], b[0], z);
  }
  if (p == 0 && q == 0) {
    return exp(z);
  }
  if (p == 1 && q == 0 && z < 1) {
    return Hypergeometric1F0::value(a[0], z);
  }
  if (p == 1 && q == 1 && z < 0 && z > -700 && abs(a[0]) < 1e-3 && abs(a[0]) < 0.1 * b[0]) {
    return detail::sum_kummer_near_one(a[0], b[0], z);
  }
  const auto ascending = [](const L& x, const L& y) { return x < y; };
  std::ranges::sort(a, ascending);
  std::ranges::sort(b, ascending);
  if (p == q + 1 && abs(z) == 1) {
    const L excess =
        std::accumulate(b.begin(), b.end(), L(-1)) - std::accumulate(a.begin(), a.end(), L(0));
    return detail::sum_on_unit_circle(series, z, excess);
  }
  const L sum = detail::sum_pfq(series, z);
  if (p == 1 && q == 1 && z < 0 && !(sum <= inf) && !is_nonpositive_integer(first_bottom)) {
    return detail::sum_kummer(a[0], first_bottom, z);
  }
  return sum;
}

}  // namespace gemel
