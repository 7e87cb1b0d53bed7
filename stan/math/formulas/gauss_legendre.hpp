// A fixed quadrature rule that every lane can follow.
#pragma once

#include <stan/math/formulas/function.hpp>

#include <array>
#include <cstddef>

namespace gemel {

// Half of the ten-point rule on [-1, 1], from the end inwards.
inline constexpr std::array gauss_legendre_weights{0.06667134430868814, 0.1494513491505806,
                                                   0.21908636251598204, 0.26926671930999635,
                                                   0.29552422471475287};

// Within 1e-13 for exp(-40 s) and for exp(-80 s^2).
inline constexpr double most_panels = 6;

// The integrals over [0, 1] of the two members of f(s), by ten Gauss-Legendre nodes (DLMF 3.5(v))
// on each of a whole number of panels.
template <Lane L>
Bundle<L, L> integrate_unit_interval(const auto& panels, auto f) {
  const auto half_width = 0.5 / panels;
  static constexpr std::array nodes{0.9739065285171717, 0.8650633666889845, 0.6794095682990244,
                                    0.4333953941292472, 0.14887433898163122};
  const auto state = iterate<L>(
      bundle(half_width, 0.0, 0.0), [](auto middle, auto, auto) { return middle < 1; },
      [&](auto, L middle, L first, L second) {
        for (std::size_t k = 0; k < 2 * nodes.size(); ++k) {
          const double node = k % 2 == 0 ? nodes[k / 2] : -nodes[k / 2];
          const auto found = f(primal(middle) + node * half_width);
          first = first + gauss_legendre_weights[k / 2] * get<0>(found);
          second = second + gauss_legendre_weights[k / 2] * get<1>(found);
        }
        return bundle(middle + 2 * half_width, first, second);
      },
      static_cast<int>(most_panels));
  return bundle(half_width * get<1>(state), half_width * get<2>(state));
}

}  // namespace gemel
