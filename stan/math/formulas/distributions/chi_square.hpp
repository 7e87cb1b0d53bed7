// The chi-square distribution, its inverse and its scaled inverse.
#pragma once

#include <stan/math/formulas/distributions/gamma.hpp>
#include <stan/math/formulas/distributions/inv_gamma.hpp>

namespace gemel {

inline constexpr Arg chi_square_freedom{"Degrees of freedom parameter", positive_finite};

// -lgamma(nu / 2), to go with the gamma kernel.
auto chi_square_normaliser(const auto& half) {
  const auto found = log_gamma_normaliser(half);
  return term<1>(get<0>(found), 0.5 * get<1>(found));
}

// -log(2^(nu / 2) Gamma(nu / 2)).
auto chi_square_constant(const auto& half) {
  return term<1>(-half * log_two - lgamma(half), -0.5 * (log_two + digamma(half)));
}

// A log tail of G with shape nu / 2 and a third argument of 1/2.
template <class G, Use use>
auto chi_square_tail(Tail tail, const auto& y, const auto& nu) {
  const auto found = G::template log_tail<use>(tail, y, 0.5 * nu, 0.5);
  return bundle(get<0>(found), get<1>(found), 0.5 * get<2>(found));
}

struct ChiSquare : FromLogTail<ChiSquare> {
  static constexpr auto arguments = bundle(Arg{"Random variable", nonnegative}, chi_square_freedom);

  // `base` is y, but 1 where y is 0 and so has no power.
  template <Use use>
  static auto interior(auto y, auto base, auto half) {
    const auto log_y = log(base);
    if constexpr (use.keeps(0) && use.keeps(1)) {
      const auto kernel = log_gamma_kernel(half, 0.5 * y, log_y - log_two);
      return terms(
          chi_square_normaliser(half),
          term<0, 1>(get<0>(kernel) - log_y, (half - 1) / base - 0.5, 0.5 * get<1>(kernel)));
    } else {
      return terms(chi_square_constant(half), term<0>(-0.5 * y, -0.5),
                   term<0, 1>((half - 1) * log_y, (half - 1) / base, 0.5 * log_y));
    }
  }

  template <Use use>
  static auto lpdf(auto y, auto nu) {
    const auto ordinary = y > 0 && y < inf;
    return within_support<0, 1>(
        ordinary || (y == 0 && nu == 2),
        interior<use>(select(y < inf, y, 1.0), select(ordinary, y, 1.0), 0.5 * nu),
        select(y == 0 && nu < 2, inf, -inf));
  }

  template <Use use>
  static auto log_tail(Tail tail, auto y, auto nu) {
    return chi_square_tail<Gamma, use>(tail, y, nu);
  }
};

struct InvChiSquare : FromLogTail<InvChiSquare> {
  static constexpr auto arguments = bundle(Arg{"Random variable", not_nan}, chi_square_freedom);
  static constexpr auto cdf_arguments = ChiSquare::arguments;

  template <Use use>
  static auto interior(auto y, auto half) {
    const auto log_y = log(y);
    const auto inverse = 1 / y;
    const auto x = 0.5 * inverse;
    if constexpr (use.keeps(0) && use.keeps(1)) {
      const auto kernel = log_gamma_kernel(half, x, -log_two - log_y);
      return terms(
          chi_square_normaliser(half),
          term<0, 1>(get<0>(kernel) - log_y, (x - half - 1) * inverse, 0.5 * get<1>(kernel)));
    } else {
      return terms(chi_square_constant(half), term<0>(-x, x * inverse),
                   term<0, 1>(-(half + 1) * log_y, -(half + 1) * inverse, -0.5 * log_y));
    }
  }

  template <Use use>
  static auto lpdf(auto y, auto nu) {
    const auto inside = y > 0 && y < inf;
    return within_support<0, 1>(inside, interior<use>(select(inside, y, 1.0), 0.5 * nu), -inf);
  }

  template <Use use>
  static auto log_tail(Tail tail, auto y, auto nu) {
    return chi_square_tail<InvGamma, use>(tail, y, nu);
  }
};

struct ScaledInvChiSquare : FromLogTail<ScaledInvChiSquare> {
  static constexpr auto arguments = bundle(Arg{"Random variable", not_nan}, chi_square_freedom,
                                           Arg{"Scale parameter", positive_finite});
  static constexpr auto cdf_arguments =
      bundle(Arg{"Random variable", nonnegative}, get<1>(arguments), get<2>(arguments));

  template <Use use>
  static auto interior(auto y, auto half, auto s) {
    const auto log_y = log(y);
    const auto log_s = log(s);
    const auto log_half = log(half);
    const auto inverse = 1 / y;
    const auto ratio = s * inverse * s;
    const auto x = half * ratio;
    if constexpr (use.keeps(1)) {
      const auto kernel = log_gamma_kernel(half, x, log_half + 2 * log_s - log_y);
      const auto d_half = branch(
          half >= large_shape && abs(ratio - 1) < 0.25, [&] { return log1pmx(ratio - 1); },
          [&] { return get<1>(kernel) + (1 - ratio); });
      return terms(chi_square_normaliser(half),
                   term<0, 1, 2>(get<0>(kernel) - log_y, (x - half - 1) * inverse, 0.5 * d_half,
                                 2 * (half - x) / s));
    } else {
      // The degrees of freedom are data, so the term that has them alone is dropped.
      return terms(term<1, 2>(2 * half * log_s, no_partial, 2 * half / s),
                   term<0, 1>(-(half + 1) * log_y, -(half + 1) * inverse, no_partial),
                   term<0, 1, 2>(-x, x * inverse, no_partial, -2 * x / s));
    }
  }

  template <Use use>
  static auto lpdf(auto y, auto nu, auto s) {
    const auto inside = y > 0 && y < inf;
    return within_support<0, 1, 2>(inside, interior<use>(select(inside, y, 1.0), 0.5 * nu, s),
                                   -inf);
  }

  template <Use use>
  static auto log_tail(Tail tail, auto y, auto nu, auto s) {
    const auto half = 0.5 * nu;
    const auto ratio = s / y * s;
    const auto found = log_gamma_tail<use.wants(1)>(
        opposite(tail), half, select(y == 0, inf, half * ratio), log(half) + 2 * log(s) - log(y));
    auto d_half = found.d_shape + found.d_log_x / half;
    if constexpr (use.wants(1)) {
      d_half = branch(
          half > huge_gamma_shape && ratio > smallest_normal && half * ratio < inf,
          [&] { return tied_gamma_tail_partial(found, half, ratio); }, [&] { return d_half; });
    }
    return bundle(found.log_tail, -found.d_log_x_over(y), 0.5 * d_half, 2 * found.d_log_x_over(s));
  }
};

}  // namespace gemel
