// Carries Gauss's hypergeometric function along the real axis by its differential equation.
//
// Unlike the connection formulas, this has no special case where c - a - b or a - b is an integer.
#pragma once

#include <stan/math/formulas/functions/power.hpp>
#include <stan/math/formulas/series.hpp>

namespace gemel::detail {

// One step h of the Taylor method (DLMF 3.7(ii)) on DLMF 15.10.1, where alpha = h / x and
// beta = h / (1 - x). It takes F and x F' at x, and returns them at x + h.
template <class L, class Base>
Bundle<L, L> gauss_taylor_step(const L& a, const L& b, const L& c, const Base& alpha,
                               const Base& beta, const L& value, const L& slope) {
  const L first = alpha * slope;
  const L friction = (a + b + 1 - c) * beta - c * alpha;
  const auto state = iterate<L>(
      bundle(value, first, value + first, first),
      [](auto previous, auto term, auto sum, auto weighted) {
        return still_matters(term, sum) || still_matters(term, weighted) ||
               still_matters(previous, sum) || still_matters(previous, weighted);
      },
      [&](auto n, auto previous, auto term, auto sum, auto weighted) {
        const auto k = n - 1;
        const L scaled = (a + k) * (b + k) * (alpha * beta / n) * previous +
                         (friction + k * (beta - alpha)) * term;
        const L next = scaled * (1 / (n + 1));
        return bundle(term, next, sum + next, weighted + scaled);
      },
      1200);
  return bundle(get<2>(state), get<3>(state) * ((1 + alpha) / alpha));
}

// F(z) for z <= 1, from F and x F' at an `origin` between 0 and z. It is NaN if rounding may have
// let in too much of the equation's other solution.
template <class L, class Base>
L continue_gauss(const L& a, const L& b, const L& c, const Base& z, const Base& origin,
                 const L& origin_value, const L& origin_slope, const Base& slope_error) {
  const Base product = abs(primal(a) * primal(b));
  const Base at_zero = primal(c);
  const Base at_one = primal(a) + primal(b) + 1 - at_zero;
  const Base last_gap = select(z == 1, 1e-20, 1 - z);
  // `gap` is 1 - x. `drift` is the Wronskian of F and its error over `norm`, the size of F in the
  // step before; Abel's identity (DLMF 1.13.5) says how that grows.
  const auto step = [&](auto, const L&, const L& dual_x, const L& dual_gap, const L& value,
                        const L& slope, const L& old_drift, const L& old_norm, const L& worst) {
    const Base x = primal(dual_x);
    const Base gap = primal(dual_gap);
    const Base odds = x / gap;
    // Keeps clear of both singular points, and lets no solution change by more than about e^3.
    const Base rate = (abs(at_zero - at_one * odds) + sqrt(abs(at_zero + at_one * odds * odds)) +
                       sqrt(product * abs(odds))) /
                      3;
    const Base nearness = select(odds > 1, odds, 1.0);
    const Base stride = 1 / select(rate > 2.5 * nearness, rate, 2.5 * nearness);
    const Base left = select(x > 0.5, gap - last_gap, z - x);
    const Base h = select(stride * abs(x) < abs(left), stride * x, left);
    const Base alpha = h / x;
    const Base beta = h / gap;
    const auto next = gauss_taylor_step(a, b, c, alpha, beta, value, slope);

    const Base norm = abs(primal(value)) + stride * abs(primal(slope)) + 1e-290;
    const Base drift =
        primal(old_drift) * (primal(old_norm) / norm) +
        epsilon * (abs(primal(slope)) + abs(primal(value) * odds) * product * stride);
    // F can cross 0 more slowly than the stride suggests, where both solutions share a steep trend.
    // The mean and the distance of the equation's two local exponents give a second estimate.
    const Base trend = 0.5 * (at_one * odds + 1 - at_zero);
    const Base split = 2 * sqrt(abs(trend * trend + primal(a) * primal(b) * odds)) + nearness;
    const Base level = abs(primal(value)) + abs(primal(slope) - trend * primal(value)) / split;
    const Base reach = 4 * square(norm / level) / split;
    const Base error = drift * select(reach < stride, reach, stride) / norm;
    return bundle(left - h, x + h, select(x > 0.5, gap - h, 1 - (x + h)), get<0>(next),
                  get<1>(next), drift * exp((1 - at_zero) * log1p(alpha) - at_one * log1p(-beta)),
                  norm, select(error < worst, primal(worst), error));
  };
  constexpr double allowed = 4e-11;
  const auto end = iterate<L>(
      bundle(z - origin, origin, 1 - origin, origin_value, origin_slope, slope_error,
             abs(primal(origin_value)), 0.0),
      [&](auto left, auto, auto, auto value, auto, auto, auto, auto worst) {
        return abs(primal(left)) > 0 && abs(primal(value)) < inf && worst < allowed;
      },
      step, 100'000);
  // Near 1, F is its limit plus a multiple of (1 - x)^(c - a - b): DLMF 15.8.4.
  const L value = get<3>(end) + select(z == 1, last_gap * get<4>(end) / (c - a - b), 0.0);
  return select(get<0>(end) == 0 && get<7>(end) < allowed, value, nan);
}

}  // namespace gemel::detail
