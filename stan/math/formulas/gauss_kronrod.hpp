// Adaptive quadrature that every lane can follow, for a positive integrand with one peak.
//
// Integrands and integrals are scaled bundles: (exponent, m0, m1, ...) stands for exp(exponent)
// times each m. The rule adapts to m0, and the other members should be smooth multiples of it.
#pragma once

#include <stan/math/formulas/functions/power.hpp>
#include <stan/math/formulas/gauss_legendre.hpp>

#include <array>
#include <cstddef>
#include <limits>
#include <type_traits>

namespace gemel {

// The scaled bundle of zeros.
template <class Scaled>
Scaled scaled_zero() {
  Scaled zero{};
  get<0>(zero) = -std::numeric_limits<double>::max();
  return zero;
}

// total + weight x. The larger exponent stays, with its tangents, so those that all terms share
// never enter the sums.
template <class Scaled>
Scaled add_scaled(const Scaled& total, const auto& weight, const Scaled& x) {
  const auto rises = get<0>(x) > get<0>(total);
  const auto exponent = select(rises, get<0>(x), get<0>(total));
  const auto smaller = exp(select(rises, get<0>(total), get<0>(x)) - exponent);
  const auto kept = select(rises, smaller, 1.0);
  const auto added = weight * select(rises, 1.0, smaller);
  return with_indices<Scaled::size - 1>([&](auto... i) {
    return widen<Scaled>(bundle(exponent, kept * get<i + 1>(total) + added * get<i + 1>(x)...));
  });
}

namespace detail {

// Half of Kronrod's 21-point extension of the 10-point Gauss rule on [-1, 1], from the end inwards.
inline constexpr std::array kronrod_nodes{0.9956571630258081,
                                          0.9739065285171717,
                                          0.9301574913557082,
                                          0.8650633666889845,
                                          0.7808177265864169,
                                          0.6794095682990244,
                                          0.5627571346686047,
                                          0.4333953941292472,
                                          0.2943928627014602,
                                          0.14887433898163122,
                                          0.0};
inline constexpr std::array kronrod_weights{
    0.011694638867371874, 0.032558162307964725, 0.054755896574351995, 0.07503967481091996,
    0.0931254545836976,   0.10938715880229764,  0.12349197626206584,  0.13470921731147334,
    0.14277593857706009,  0.14773910490133849,  0.1494455540029169};
// Each Gauss weight over its Kronrod weight, less 1.
inline constexpr auto kronrod_discrepancies = [] {
  std::array<double, 11> all{};
  for (std::size_t k = 0; k < all.size(); ++k) {
    all[k] = (k % 2 == 1 ? gauss_legendre_weights[k / 2] / kronrod_weights[k] : 0) - 1;
  }
  return all;
}();

// The entry at a loop's counter, which a kernel knows only as a lane.
template <class Counter, std::size_t size>
Counter entry_at(const std::array<double, size>& table, const Counter& k) {
  if constexpr (std::is_arithmetic_v<Counter>) {
    return table[static_cast<std::size_t>(k)];
  } else {
    Counter entry = table[0];
    for (std::size_t i = 1; i < size; ++i) {
      entry = select(k == static_cast<double>(i), table[i], entry);
    }
    return entry;
  }
}

// The mean of f from `from` to from + width. After the exponent come two more members: the two
// rules' difference for m0, and the last node's share of m0.
template <Lane L, class Base>
auto kronrod_panel(auto& f, const Base& from, const Base& width, const auto& is_constant) {
  // A constant needs one node. Its tangents need not be constant, and get Gauss's two.
  constexpr double few = dual_depth<L> > 0 ? 2 : 1;
  constexpr double spread = (few - 1) * std::numbers::inv_sqrt3;
  const auto widened = [](const auto& found, const auto& discrepancy, const auto& is_last) {
    return unpack(
        [&](const L& exponent, const L& m0, const auto&... rest) {
          return bundle(exponent, widen<L>(discrepancy * primal(m0)),
                        widen<L>(select(is_last, primal(m0), 0.0)), m0, rest...);
        },
        found);
  };
  using Sums = decltype(widened(f(from), from, true));
  const Base count = select(is_constant, few, 21.0);
  return get<1>(iterate<L>(
      bundle(0.0, scaled_zero<Sums>()), [&](const L& n, const Sums&) { return n < count; },
      [&](auto n, const L&, const Sums& sums) {
        const auto k = 10 - abs(n - 11);
        const Base node = select(is_constant, select(n == 1, -spread, spread),
                                 select(n < 11, -1.0, 1.0) * entry_at(kronrod_nodes, k));
        const Base weight = select(is_constant, 1 / few, 0.5 * entry_at(kronrod_weights, k));
        const Base discrepancy = select(is_constant, 0.0, entry_at(kronrod_discrepancies, k));
        const auto found = f(from + 0.5 * width * (1 + node));
        return bundle(n, add_scaled(sums, weight, widened(found, discrepancy, n == 21)));
      },
      21));
}

}  // namespace detail

// Where to integrate. The ends may be infinite.
template <class Base>
struct PeakedRange {
  Base low;
  Base high;
  Base peak;   // roughly; it may lie outside
  Base width;  // of the first panel
};

// The integral of f, to about 1e-13. Panels run outwards from the peak, each as wide as its error
// allows up to about 4, until the range ends or the integrand has died away. `is_constant` promises
// that f's value, though not its tangents, is the same throughout.
template <Lane L, class Base>
auto integrate_from_peak(auto f, const PeakedRange<Base>& range, const auto& is_constant) {
  using Scaled = decltype(f(range.low));
  const Base start = select(range.peak > range.low && !is_constant,
                            select(range.peak < range.high, range.peak, range.high), range.low);
  // Each side has a total of its own, or a narrow one could pass for negligible.
  const auto side = [&](auto n, const L&, const Scaled& both) {
    const Base end = select(n == 1, range.high, range.low);
    const auto step = [&](auto, const L& from, const L& offered, const Scaled& total) {
      const Base left = abs(end - primal(from));
      const auto is_last = is_constant || left < 1.25 * primal(offered);
      const Base width = select(is_last, left, primal(offered));
      const Base signed_width = select(n == 1, width, -width);
      return unpack(
          [&](const L& exponent, const L& difference, const L& outermost, const auto&... m) {
            const Scaled panel = bundle(exponent, m...);
            const Scaled sum = add_scaled(total, width, panel);
            const Base mean = primal(get<1>(panel));
            const Base share =
                width * mean * exp(primal(exponent) - primal(get<0>(sum))) / primal(get<1>(sum));
            // Kronrod's error is about Gauss's to the power 3/2, until rounding takes over.
            const Base rough = abs(primal(difference)) / mean;
            const Base error = share * rough * sqrt(rough);
            const auto fails = error > 3e-14 && rough > 8 * epsilon * abs(primal(exponent));
            const auto goes_on = !is_last && share * primal(outermost) > 1e-18 * mean;
            return select(
                fails, bundle(from, select(rough > 1e-3, 0.25, 0.5) * width, total),
                bundle(select(goes_on, primal(from) + signed_width, end),
                       select(width > 3, 4.0, select(error < 1e-17, 2.0, 1.25) * width), sum));
          },
          detail::kronrod_panel<L>(f, primal(from), signed_width, is_constant));
    };
    const auto found = iterate<L>(
        bundle(start, range.width, scaled_zero<Scaled>()),
        [&](const L& from, const L&, const Scaled&) { return abs(end - primal(from)) > 0; }, step,
        400);
    return bundle(n, add_scaled(both, 1.0, get<2>(found)));
  };
  return get<1>(iterate<L>(
      bundle(0.0, scaled_zero<Scaled>()), [](const L& n, const Scaled&) { return n < 2; }, side,
      2));
}

}  // namespace gemel
