// The Bessel functions J, Y, I and K of integer order.
#pragma once

#include <stan/math/formulas/functions/bessel_low_orders.hpp>
#include <stan/math/formulas/functions/log_bessel_i.hpp>

namespace gemel {

// J and Y take a step for each unit of their order.
inline constexpr int largest_cylinder_order = 1'000'000;

namespace detail {

// Each method takes n >= 0 and x >= 0, and returns the value and its derivative.

// Carries orders 0 and 1 up to n, by DLMF 10.6.1 and 10.6.2 for J and Y (sign -1), or by 10.29.1
// and 10.29.2 for K (sign 1). Y and K overflow for good, which ends the loop.
template <int sign, class L>
Bundle<L, L> bessel_upward(const L& n, const L& x, const Bundle<L, L>& low) {
  const L inverse = 1 / x;
  const auto state = iterate<L>(
      bundle(1.0, get<0>(low), get<1>(low)),
      [&](auto k, auto, auto current) { return k < n && abs(current) < inf; },
      [&](auto, auto k, auto previous, auto current) {
        return bundle(k + 1, current, (2 * k * inverse) * current + sign * previous);
      },
      2 * largest_cylinder_order);
  return select(n == 0, bundle(get<0>(low), -get<1>(low)),
                bundle(get<2>(state), -sign * get<1>(state) - n * inverse * get<2>(state)));
}

// The power series of I (sign 1) or J (sign -1), for n >= 1. Past order 600 it underflows wherever
// it is used, though its leading product could overflow on the way.
template <int sign, class L>
Bundle<L, L> bessel_by_series(const L& n, const L& x) {
  const L half = 0.5 * x;
  const auto lead = iterate<L>(
      bundle(1.0, select(n > 600, 0.0, 1 / (n + 1))),
      [&](auto k, auto product) { return k < n && product > 0; },
      [&](auto, auto k, auto product) { return bundle(k + 1, product * (half / (k + 1))); }, 600);
  const L w = sign * half * half;
  const auto sums = bessel_power_sums(n, w);
  const L total = (n + 1) + w * get<0>(sums);
  return bundle(get<1>(lead) * total * half, get<1>(lead) * (0.5 * n * total + w * get<1>(sums)));
}

// J from Y and its derivative, for x <= n, where the recurrence for J is unstable. By the Wronskian
// (DLMF 10.5.2), J_n / Y_n is the sum over k >= n of -2 / (pi x Y_k Y_(k + 1)).
template <class L>
Bundle<L, L> bessel_j_from_y(const L& n, const L& x, const L& y, const L& y_slope) {
  const L inverse = 1 / x;
  const L log_slope = y_slope / y;
  const L growth = n * inverse - log_slope;
  const auto state = iterate<L>(
      bundle(1.0, growth, 1 / growth, 1 / growth),
      [](auto, auto, auto term, auto sum) { return still_matters(term, sum); },
      [&](auto k, auto previous, auto current, auto, auto sum) {
        const auto next = (2 * (n + k) * inverse) * current - previous;
        const auto term = 1 / (current * next);
        return bundle(current, next, term, sum + term);
      },
      largest_cylinder_order);
  const L size = (-2 / pi) * inverse / y;
  return select(abs(y_slope) == inf, bundle(0.0, 0.0),
                bundle(size * get<3>(state), size * (1 + get<3>(state) * log_slope)));
}

// I (sign 1) or K (sign -1), far from the origin of (n, x).
template <int sign, class L>
Bundle<L, L> bessel_by_debye(const L& n, const L& x) {
  const auto scaled = log_scaled_bessel_debye<sign>(n, x);
  const L value = exp(get<0>(scaled) + sign * x + (sign > 0 ? 0 : log_pi));
  const double limit = sign > 0 ? inf : 0.0;
  return select(x == inf, bundle(limit, limit),
                bundle(value, select(value == 0, 0.0, value * (get<2>(scaled) + sign))));
}

// A body's derivative is `below` times its order n - 1, plus `above` times its order n + 1.
struct BesselJBody {
  static constexpr double below = 0.5;
  static constexpr double above = -0.5;

  template <class L>
  static Bundle<L, L> run(const L& order, const L& point) {
    const auto by_recurrence = [](const L& n, const L& x) {
      const auto oscillates = x > n || n == 0;
      const auto found = bessel_upward<-1>(n, x, cylinder_pair(oscillates, x));
      return branch(
          oscillates, [&](const auto&...) { return found; },
          [](const auto&... own) { return bessel_j_from_y(own...); }, n, x, get<0>(found),
          get<1>(found));
    };
    // The series cancels by a factor of about exp(x^2 / (2 n + 2)).
    return branch(
        order > 0 && point <= order && point * point < 12 * (order + 1),
        [](const L& n, const L& x) { return bessel_by_series<-1>(n, x); }, by_recurrence, order,
        point);
  }
};

struct BesselYBody {
  static constexpr double below = 0.5;
  static constexpr double above = -0.5;

  template <class L>
  static Bundle<L, L> run(const L& n, const L& x) {
    return bessel_upward<-1>(n, x, cylinder_pair(false, x));
  }
};

struct BesselIBody {
  static constexpr double below = 0.5;
  static constexpr double above = 0.5;

  template <class L>
  static Bundle<L, L> run(const L& order, const L& point) {
    const auto low = [](const L& n, const L& x) {
      const auto i = bessel_i_pair(x);
      const L ratio = select(x < 1e-100, 0.5, select(get<1>(i) == inf, 0.0, get<1>(i) / x));
      return select(n == 0, i, bundle(get<1>(i), get<0>(i) - ratio));
    };
    const auto high = [](const L& n, const L& x) {
      return branch(
          n * n + x * x < debye_radius * debye_radius,
          [](const auto&... own) { return bessel_by_series<1>(own...); },
          [](const auto&... own) { return bessel_by_debye<1>(own...); }, n, x);
    };
    return branch(order < 2, low, high, order, point);
  }
};

struct BesselKBody {
  static constexpr double below = -0.5;
  static constexpr double above = -0.5;

  template <class L>
  static Bundle<L, L> run(const L& order, const L& point) {
    return branch(
        order < debye_radius,
        [](const L& n, const L& x) { return bessel_upward<1>(n, x, bessel_k_pair(x)); },
        [](const L& n, const L& x) { return bessel_by_debye<-1>(n, x); }, order, point);
  }
};

}  // namespace detail

template <class Body>
struct Bessel {
  template <Use use, class N, class X>
  static auto joint(N n, X x) {
    if constexpr (dual_depth<X> > 0) {
      // Neighbouring orders (DLMF 10.6.1, 10.29.1) give every higher derivative, also at 0.
      constexpr Function<Bessel> f;
      const auto slope = Body::below * f(n - 1, x) + Body::above * f(n + 1, x);
      const auto overflowed = [&] { return get<2>(joint<use>(n, primal(x))); };
      return bundle(f(n, x), no_partial, branch(slope <= inf, [&] { return slope; }, overflowed));
    } else {
      // The reflections of DLMF 10.4.1, 10.11.1, 10.27.1, 10.27.3 and 10.34.1.
      const auto found = call_out_of_line<Body>(abs(n), abs(x));
      const auto parity = 1 - 2 * (n - 2 * floor(0.5 * n));
      const auto sign = select(n < 0 && Body::below != Body::above, parity, 1.0);
      return bundle(select(x < 0, parity, 1.0) * sign * get<0>(found), no_partial,
                    select(x < 0, -parity, 1.0) * sign * get<1>(found));
    }
  }
};

inline constexpr Arg cylinder_order{
    "Order", Rule{"in the interval [-1000000, 1000000]", [](auto n) {
                    return n >= -largest_cylinder_order && n <= largest_cylinder_order;
                  }}};

struct BesselJ : Bessel<detail::BesselJBody> {
  static constexpr auto arguments = bundle(cylinder_order, Arg<>{"Argument"});
};

struct BesselY : Bessel<detail::BesselYBody> {
  static constexpr auto arguments = bundle(cylinder_order, Arg{"Argument", or_nan(positive)});
};

struct BesselI : Bessel<detail::BesselIBody> {
  static constexpr auto arguments = bundle(Arg<>{"Order"}, Arg<>{"Argument"});
};

struct BesselK : Bessel<detail::BesselKBody> {
  static constexpr auto arguments = bundle(Arg<>{"Order"}, Arg{"Argument", or_nan(positive)});
};

}  // namespace gemel
