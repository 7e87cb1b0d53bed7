// The hypergeometric functions whose arguments are all scalars: 1F0 and 2F1.
#pragma once

#include <stan/math/formulas/functions/gauss_continuation.hpp>
#include <stan/math/formulas/functions/hypergeometric_series.hpp>

#include <array>
#include <bit>

namespace gemel {

// DLMF 15.4.6.
struct Hypergeometric1F0 {
  static constexpr auto arguments =
      bundle(Arg{"a", finite},
             Arg{"z", Rule{"in the interval (-1, 1)", [](auto z) { return z > -1 && z < 1; }}});

  static auto value(auto a, auto z) { return exp(-a * log1p(-z)); }
  static auto partials(auto f, auto a, auto z) { return bundle(-f * log1p(-z), f * a / (1 - z)); }
};

namespace detail {

template <class L>
HypergeometricSeries<std::array<L, 2>> gauss_series(const L& a, const L& b, const L& c) {
  return {{select(a < b, a, b), select(a < b, b, a)},
          {select(c < 1, c, 1.0), select(c < 1, 1.0, c)}};
}

struct GaussBody {
  // Tries the four forms of DLMF 15.8.1 until one converges without cancelling. If none does, the
  // differential equation takes over: from a point on the way where one does, or else from near 0.
  // One loop holds all nine sums, for a short kernel.
  template <class L>
  static L run(const L& first, const L& second, const L& c, const L& point) {
    using Series = HypergeometricSeries<std::array<L, 2>>;
    using Base = BaseLane<L>;
    const Base z = primal(point);
    // A form that keeps the smaller of the two keeps the partials that are proportional to it.
    const auto in_order = abs(primal(first)) < abs(primal(second));
    const L a = select(in_order, first, second);
    const L b = select(in_order, second, first);
    const Base size = abs(primal(a)) + abs(primal(b)) + abs(primal(c));
    const Base budget = select(size < 3e4, 400 + 30 * size, 1e6);
    const Base safe =
        1 / (2 + (abs(primal(a)) + 1) * (abs(primal(b)) + 1) / select(c > 1, primal(c), 1.0));
    const Base origin = select(z > safe, safe, select(z < -safe, -safe, z));
    const Base waypoint = select(z > 0.9, 0.9, select(z < -9, -9.0, z));

    const auto attempt = [&](auto n, auto, const L& earlier, auto, auto, auto) {
      const Base x = select(n < 5, z, select(n < 9, waypoint, origin));
      // Direct, Euler's, then Pfaff's two, which go first below -1/2.
      const auto turn = n - 4 * floor(0.25 * (n - 1));
      const Base form = turn + select(x < -0.5, select(turn > 2, -2.0, 2.0), 0.0);
      const auto flips_a = form == 2 || form == 4;
      const auto flips_b = form == 2 || form == 3;
      const Base w = select(form > 2, x / (x - 1), x);
      const Series series =
          gauss_series<L>(select(flips_a, c - a, a), select(flips_b, c - b, b), c);
      const auto skips = earlier <= inf || (n > 4 && n < 9 && x == z) ||
                         (form > 1 && (x == 1 || is_nonpositive_integer(c)));
      const auto s = series.add_terms(Series::start(), w, select(skips, 0.0, budget));
      const L sum = get<Series::sum>(s);
      const L weighted = get<Series::weighted>(s);
      // F, x F', and the size of the terms that make up x F'.
      const auto found = branch(
          form == 1, [&] { return bundle(sum, weighted, abs(primal(weighted))); },
          [&] {
            const L power = select(flips_a, select(flips_b, c - a - b, -b), -a);
            const Base odd = primal(power) - 2 * floor(0.5 * primal(power));
            const Base sign = select(x < 1 || odd == 0, 1.0, select(odd == 1, -1.0, nan));
            const L root = exp(0.5 * log1p(select(x < 1, -x, x - 2)) * power);
            const L value = sign * sum * root * root;
            const L by_sum = weighted * select(form > 2, 1 / (1 - x), 1.0) * root * root;
            const L by_power = value * power * (x / (x - 1));
            return bundle(value, by_sum + by_power, abs(primal(by_sum)) + abs(primal(by_power)));
          });
      const Base cancellation = primal(get<Series::magnitude>(s)) / abs(primal(sum));
      // Any one tangent that is proportional to a small parameter can cancel where the value and
      // the other tangents do not. If both are small, c - b alone loses that for c.
      const auto tangents = [](const L& y) -> L { return y - primal(y); };
      const auto leaves = bundle(tangents(get<Series::magnitude>(s)), tangents(get<0>(found)),
                                 tangents(get<1>(found)));
      Base losses = 0.0;
      for_each_leaf(
          [&](const Base& terms, const Base& value, const Base& slope) {
            const Base spent = terms / abs(primal(sum));
            const Base kept = (abs(value) + abs(slope)) / abs(primal(get<0>(found)));
            losses = select(spent > 1e5 * kept + 1e-13 * cancellation ||
                                (form > 1 && kept > 0 && abs(primal(b)) < 1e-5),
                            1.0, losses);
          },
          get<0>(leaves), get<1>(leaves), get<2>(leaves));
      const auto loses_tangent = n < 9 && z < 1 && losses > 0;
      const auto is_sound = (!Series::is_unfinished(s) && Series::is_accurate(s, sum) &&
                             !loses_tangent && (n < 5 || n == 9 || cancellation < 100)) ||
                            (n < 5 && form == 1 && series.is_infinite(s, w));
      return bundle(n, select(is_sound, get<0>(found), nan), get<1>(found),
                    epsilon * select(n < 9, cancellation, 1.0) * get<2>(found), x);
    };
    const auto start = iterate<L>(
        bundle(0.0, nan, 0.0, 0.0, 0.0),
        [](auto n, auto value, auto...) { return n < 9 && !(value <= inf); }, attempt, 9);

    // An element that starts from NaN takes no step.
    const auto continues = get<0>(start) > 4 && (z < 1 || (z == 1 && c - a - b > 0));
    return branch(
        get<0>(start) < 5, [&] { return get<1>(start); },
        [&] {
          return continue_gauss(a, b, c, z, primal(get<4>(start)),
                                select(continues, get<1>(start), nan), get<2>(start),
                                primal(get<3>(start)));
        });
  }
};

}  // namespace detail

// NaN where the function is not real, or no method reaches the tolerance.
template <class L>
L gauss_hypergeometric(const L& a, const L& b, const L& c, const auto& z) {
  return detail::gauss_series(a, b, c).with_tangents_of(z, [&](double j) {
    return call_out_of_line<detail::GaussBody>(a + j, b + j, c + j, primal(z));
  });
}

struct Hypergeometric2F1 {
  static constexpr bool iterative = true;
  static constexpr auto arguments =
      bundle(Arg{"a1", finite}, Arg{"a2", finite}, Arg{"b1", finite}, Arg{"z", finite});

  // One pass for each wanted parameter, then one for z (DLMF 15.5.1). A partial that cannot be
  // found fails the call.
  template <Use use>
  static auto joint(auto a, auto b, auto c, auto z) {
    using L = Common<decltype(a), decltype(b), decltype(c), decltype(z)>;
    constexpr ArgSet seeded = use.wanted & 7U;
    constexpr int unshifted = seeded == 0 ? 1 : std::popcount(seeded);
    constexpr int passes = unshifted + (use.wants(3) ? 1 : 0);
    const auto pass = [&](auto n, auto, const L& value, const L& d_a, const L& d_b, const L& d_c,
                          auto) {
      const auto is_turn_of = [&](ArgSet bit) {
        return n == ((seeded & bit) == 0 ? 0 : std::popcount(seeded & (2 * bit - 1)));
      };
      const auto parameter = [&](const auto& x, [[maybe_unused]] ArgSet bit) {
        const L shifted = widen<L>(x) + select(n > unshifted, 1.0, 0.0);
        if constexpr (seeded == 0) {
          return shifted;
        } else {
          return dual(shifted, select(is_turn_of(bit), 1.0, 0.0));
        }
      };
      const auto found = unseed<seeded != 0>(
          gauss_hypergeometric(parameter(a, 1), parameter(b, 2), parameter(c, 4), z));
      return bundle(n, select(n == 1, get<0>(found), value),
                    select(is_turn_of(1), get<1>(found), d_a),
                    select(is_turn_of(2), get<1>(found), d_b),
                    select(is_turn_of(4), get<1>(found), d_c), get<0>(found));
    };
    const auto all = iterate<L>(
        bundle(0.0, 0.0, 0.0, 0.0, 0.0, 0.0), [&](auto n, auto...) { return n < passes; }, pass,
        passes);
    const L slope = a * b / c * get<5>(all);
    const L d_z = select(!use.wants(3) || ((a == 0 || b == 0) && !(slope <= inf)), 0.0, slope);
    const auto is_whole =
        (get<2>(all) <= inf && get<3>(all) <= inf && get<4>(all) <= inf && d_z <= inf) ||
        abs(primal(get<1>(all))) == inf;
    return bundle(select(is_whole, get<1>(all), nan), get<2>(all), get<3>(all), get<4>(all), d_z);
  }
};

}  // namespace gemel
