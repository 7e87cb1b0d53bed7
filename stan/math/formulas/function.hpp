// How a function is written once, and how other formulas call it.
//
// A function formula is a struct with either
//   static auto value(auto... x)             called on base lanes alone, and
//   static auto partials(auto f, auto... x)  a bundle with one member for each argument;
// or, where value and partials share costly work,
//   template <Use use> static auto joint(auto... x)  a bundle of the value and the partials.
// It may also have
//   arguments    a bundle of Arg, which the drivers check;
//   iterative    true if NaN from valid arguments means that a loop did not converge;
//   out_of_line  true to compile `value` once for each lane, rather than into each caller.
//
// Write partials as plain expressions. The compiler drops those that nobody reads, and so does the
// kernel generator.
#pragma once

#include <stan/math/formulas/rules.hpp>
#include <stan/math/lanes/control.hpp>
#include <stan/math/lanes/host_primitives.hpp>

#include <cstddef>
#include <type_traits>

namespace gemel {

// A set of arguments: bit i stands for argument i.
using ArgSet = unsigned;

template <class... Bool>
constexpr ArgSet arg_set(Bool... member) {
  ArgSet set = 0;
  ArgSet bit = 1;
  ((set |= member ? bit : 0, bit <<= 1U), ...);
  return set;
}

constexpr bool contains(ArgSet set, std::size_t argument) { return ((set >> argument) & 1U) != 0; }

// What a caller will do with a formula's results.
struct Use {
  ArgSet wanted = 0;         // the arguments whose partials are read
  bool propto = false;       // whether terms that depend on none of those are dropped
  bool leaves_logs = false;  // whether the caller multiplies an element's odds, to save their logs

  constexpr bool wants(std::size_t argument) const { return contains(wanted, argument); }

  // Whether a term that depends on these arguments is kept.
  constexpr bool keeps(auto... argument) const { return !propto || (wants(argument) || ...); }
};

// The partial for an integer argument. Adding it changes nothing, so it costs nothing.
inline constexpr double no_partial = -0.0;

template <class T>
concept HostLane = std::is_same_v<T, double> || std::is_same_v<T, host::Pack>;

template <class F>
struct Function;

namespace detail {

template <class F, Use use, class... X>
concept Joint = requires { &F::template joint<use, X...>; };

template <class F, class... X>
GEMEL_INLINE auto base_value(X... x) {
  if constexpr (Joint<F, Use{}, X...>) {
    return get<0>(F::template joint<Use{}>(x...));
  } else {
    return F::value(x...);
  }
}

// Being const lets the compiler drop an unused call, and move a repeated one out of a loop.
template <class Body, class... L>
[[gnu::const, gnu::noinline, gnu::flatten]] auto call_flattened(L... x) noexcept {
  return Body::run(x...);
}

// Duals and recording gain little from inlining, and cost much to compile.
template <class Body, class... L>
[[gnu::noinline]] auto call_plainly(const L&... x) {
  return Body::run(x...);
}

template <class F>
struct ValueBody {
  static auto run(const auto&... x) { return base_value<F>(x...); }
};

}  // namespace detail

// Calls Body::run with all of x on one lane. A long algorithm is then compiled once for each lane,
// rather than into every caller and for every mix of scalars and vectors.
template <class Body, Lane... X>
GEMEL_INLINE auto call_out_of_line(const X&... x) {
  using L = Common<X...>;
  if constexpr (HostLane<L>) {
    return detail::call_flattened<Body>(widen<L>(x)...);
  } else {
    return detail::call_plainly<Body>(widen<L>(x)...);
  }
}

// The value, then a partial for each argument.
template <class F, Use use, class... X>
auto value_and_partials(const X&... x) {
  if constexpr (detail::Joint<F, use, X...>) {
    return F::template joint<use>(x...);
  } else if constexpr (use.wanted == 0) {
    return bundle(Function<F>{}(x...), (void(x), no_partial)...);
  } else {
    const auto f = Function<F>{}(x...);
    return unpack([&](const auto&... partial) { return bundle(f, partial...); },
                  F::partials(f, x...));
  }
}

// The dual with this value and these partials, for arguments x of which the deepest are duals.
template <class Point, class... X>
auto chain_rule(const Point& point, const X&... x) {
  constexpr int depth = dual_depth<X...>;
  const auto contribution = [](const auto& partial, const auto& arg) {
    if constexpr (dual_depth<std::remove_cvref_t<decltype(arg)>> < depth) {
      return no_partial;
    } else if constexpr (depth == 1) {
      // An infinite or NaN partial must not spoil a direction that leaves its argument alone.
      return select(arg.d_ == 0 && !(partial > -inf && partial < inf), 0.0, partial) * arg.d_;
    } else {
      return partial * arg.d_;
    }
  };
  return with_indices<sizeof...(X)>(
      [&](auto... i) { return dual(get<0>(point), (contribution(get<i + 1>(point), x) + ...)); });
}

// Makes a formula callable on any mix of lanes. On duals it uses the formula's own partials, so
// derivatives stay right where `value` changes branch.
template <class F>
struct Function {
  template <Lane... X>
  auto operator()(const X&... x) const {
    constexpr int depth = dual_depth<X...>;
    if constexpr (depth > 0) {
      constexpr Use use{.wanted = arg_set((dual_depth<X> == depth)...)};
      return chain_rule(value_and_partials<F, use>(peel<depth>(x)...), x...);
    } else if constexpr (requires { requires F::out_of_line; }) {
      if constexpr (sizeof...(X) == 1 && std::is_same_v<Common<X...>, double>) {
        return host::Memo<detail::call_flattened<detail::ValueBody<F>, double>>::at(x...);
      } else {
        return call_out_of_line<detail::ValueBody<F>>(x...);
      }
    } else {
      return detail::base_value<F>(peel<0>(x)...);
    }
  }
};

// Makes x the variable of a new, outermost derivative, if `enabled`. The others are the rest of
// the values that it will meet; the result is deeper than any of them.
template <bool enabled = true, class X, class... Others>
GEMEL_INLINE auto seed(const X& x, const Others&...) {
  if constexpr (!enabled) {
    return x;
  } else if constexpr (dual_depth<X> == dual_depth<X, Others...>) {
    return dual(x, 1.0);
  } else {
    return dual(widen<Common<X, Others...>>(x), 1.0);
  }
}

// The value and derivative of what was computed from seed<enabled>(x).
template <bool enabled = true, class F>
GEMEL_INLINE auto unseed(const F& f) {
  if constexpr (enabled) {
    return bundle(f.val_, f.d_);
  } else {
    return bundle(f, no_partial);
  }
}

}  // namespace gemel
