// Owen's T function, and its complement U(h, a) = Q(h) / 2 - T(h, a), where Q is the normal tail.
//
// For independent standard normals, U is the probability of the wedge X > h, Y > a X. Here h and a
// are nonnegative, and the wedge's corner is (h, b) with b = a h.
#pragma once

#include <stan/math/formulas/functions/normal_tail.hpp>

namespace gemel {

namespace detail {

struct OwensTNode {
  double at;
  double weight;
};

// The positive half of the 24-point Gauss-Legendre rule, and the 16-point Gauss-Laguerre rule,
// from mpmath's gauss_quadrature.
inline constexpr std::array<OwensTNode, 12> owens_t_legendre{
    {{0.06405689286260563, 0.12793819534675216},
     {0.1911188674736163, 0.1258374563468283},
     {0.3150426796961634, 0.12167047292780339},
     {0.4337935076260451, 0.1155056680537256},
     {0.5454214713888396, 0.10744427011596563},
     {0.6480936519369755, 0.09761865210411388},
     {0.7401241915785544, 0.08619016153195327},
     {0.820001985973903, 0.0733464814110803},
     {0.8864155270044011, 0.05929858491543678},
     {0.9382745520027328, 0.04427743881741981},
     {0.9747285559713095, 0.028531388628933663},
     {0.9951872199970213, 0.0123412297999872}}};
inline constexpr std::array<OwensTNode, 16> owens_t_laguerre{
    {{0.08764941047892784, 0.206151714957801},
     {0.46269632891508083, 0.3310578549508842},
     {1.141057774831227, 0.26579577764421414},
     {2.1292836450983805, 0.13629693429637754},
     {3.4370866338932067, 0.04732892869412522},
     {5.078018614549768, 0.011299900080339454},
     {7.070338535048234, 0.0018490709435263109},
     {9.438314336391938, 0.00020427191530827845},
     {12.21422336886616, 1.4844586873981299e-05},
     {15.441527368781617, 6.828319330871199e-07},
     {19.180156856753136, 1.8810248410796733e-08},
     {23.515905693991908, 2.8623502429738814e-10},
     {28.57872974288214, 2.1270790332241028e-12},
     {34.58339870228662, 6.297967002517868e-15},
     {41.94045264768833, 5.050473700035513e-18},
     {51.70116033954332, 4.161462370372855e-22}}};

// Below this b, U loses at most four digits as a difference; above it, Laguerre's rule is as good.
inline constexpr double far_wedge = 3.5;

// T(h, a) exp(h^2 / 2) from its defining integral, for a <= 1 and b <= far_wedge.
template <class L>
L scaled_owens_t(const L& a, const L& b) {
  L sum = widen<L>(0.0);
  for (const auto& node : owens_t_legendre) {
    sum = sum + node.weight * exp(-0.5 * square(b * node.at)) / (1 + square(a * node.at));
  }
  return a * sum * (0.5 / pi);
}

}  // namespace detail

// U(h, a) exp((h^2 + b^2) / 2).
template <class L>
L scaled_normal_wedge(const L& h, const L& a, const L& b) {
  // The defining integral from a to infinity, in s = h^2 (x^2 - a^2) / 2.
  const auto far = [&] {
    L sum = widen<L>(0.0);
    for (const auto& node : detail::owens_t_laguerre) {
      const L rise = b * b + 2 * node.at;
      sum = sum + node.weight * (h / sqrt(rise)) / (h * h + rise);
    }
    return sum * (0.5 / pi);
  };
  // A steep wedge follows from its mirror image: U(h, a) + U(b, 1 / a) = Q(h) Q(b).
  const auto near = [&] {
    const auto steep = a > 1;
    const L lesser = select(steep, h, b);
    const L mills = 1 / normal_tail(select(steep, b, h)).hazard;
    const L half_tail = mills * (0.5 / sqrt_two_pi);
    const L t = detail::scaled_owens_t(select(steep, 1 / a, a), lesser);
    return exp(0.5 * lesser * lesser) *
           select(steep, t - half_tail * erf(h * (1 / sqrt_two)), half_tail - t);
  };
  return branch(b > detail::far_wedge, far, near);
}

struct OwensT {
  static constexpr bool out_of_line = true;

  static auto corner(const auto& h, const auto& a) {
    return select((h == 0 && abs(a) == inf) || (a == 0 && abs(h) == inf), 0.0, a * h);
  }

  static auto value(auto signed_h, auto signed_a) {
    const auto h = abs(signed_h);
    const auto a = abs(signed_a);
    const auto b = corner(h, a);
    const auto t = branch(
        a <= 1 && b <= detail::far_wedge,
        [&] { return exp(-0.5 * h * h) * detail::scaled_owens_t(a, b); },
        [&] {
          const auto scale = exp(-0.5 * (h * h + b * b));
          return 0.5 * std_normal_probability(-h) -
                 select(scale == 0, 0.0, scale * scaled_normal_wedge(h, a, b));
        });
    return select(signed_a < 0, -t, t);
  }

  static auto partials(auto, auto h, auto a) {
    const auto b = corner(h, a);
    const auto density = std_normal_density(h);
    return bundle(-0.5 * density * erf(b * (1 / sqrt_two)),
                  density * std_normal_density(b) / (1 + a * a));
  }
};

}  // namespace gemel
