// Evaluates an element at scalars: data, reverse mode, forward mode or a nesting of them.
#pragma once

#include <stan/math/formulas/validate.hpp>
#include <stan/math/support/concepts.hpp>

#include <array>

namespace gemel {

template <Real T>
GEMEL_INLINE double plain_value(const T& x) {
  if constexpr (Var<BaseLane<T>>) {
    return primal(x).val();
  } else {
    return static_cast<double>(primal(x));
  }
}

// The Use of a call with these arguments.
template <bool propto, class... Args>
inline constexpr Use use_for{.wanted = arg_set(Active<Args>...), .propto = propto};

// Where a scalar call sits in a call with containers, for error messages.
struct Site {
  const char* function;
  ArgSet vectors = 0;
  Index index = 0;
};

template <class E, Use use, class... X>
GEMEL_INLINE auto checked_point(const Site& site, const X&... x) {
  const auto [valid, point] = checked<E, use>(x...);
  if (!valid) [[unlikely]] {
    reject_element<E>(site.function, site.vectors, site.index, {plain_value(x)...});
  }
  return point;
}

// A var with this value, and an edge to each argument that is a var.
template <class... Args>
GEMEL_INLINE var scalar_result(const auto& point, const Args&... args) {
  if constexpr ((Var<Args> || ...)) {
    Edge* edge = tape.new_edges((int{Var<Args>} + ...));
    const std::size_t slot = tape.slot_for_edges();
    const auto add = [&]<class Arg>(const Arg& arg, double partial) {
      if constexpr (Var<Arg>) {
        *edge++ = {partial, arg.slot(), slot};
      }
    };
    with_indices<sizeof...(Args)>([&](auto... i) { (add(args, get<i + 1>(point)), ...); });
    return {get<0>(point), AtSlot{slot}};
  } else {
    return get<0>(point);
  }
}

namespace detail {

// T with each var replaced by a dual of doubles.
template <class T>
struct Shadow {
  using type = std::conditional_t<Var<T>, Dual<double>, double>;
};
template <class T>
struct Shadow<Dual<T>> {
  using type = Dual<typename Shadow<T>::type>;
};

// Calls f(taped, shadow) on each var inside `taped`, with the dual that stands for it.
template <class T>
void for_each_shadow(auto&& f, T& taped, auto& shadow) {
  if constexpr (Var<T>) {
    f(taped, shadow);
  } else if constexpr (is_bundle<Bare<T>>) {
    for_indices<T::size>([&](auto i) { for_each_shadow(f, get<i>(taped), get<i>(shadow)); });
  } else if constexpr (Forward<T>) {
    for_each_shadow(f, taped.val_, shadow.val_);
    for_each_shadow(f, taped.d_, shadow.d_);
  } else if constexpr (Arithmetic<decltype(shadow)>) {
    shadow = taped;
  }
}

// The value and partials at arguments that have vars at the bottom. Formulas do not run on the
// tape: one forward pass for each var gives the edges from it.
template <class E, Use use, class... X>
auto taped_point(const Site& site, const X&... x) {
  using Point = decltype(bundle(Common<X...>{}, (void(x), Common<X...>{})...));
  using ShadowPoint = Common<decltype(bundle(0.0, (void(x), 0.0)...)), typename Shadow<X>::type...>;
  const auto inputs = bundle(x...);
  Bundle<typename Shadow<X>::type...> shadows{};
  for_each_shadow([](const var& v, Dual<double>& s) { s = v.val(); }, inputs, shadows);
  Point point{};
  bool is_first = true;
  const auto differentiate = [&](const var& input, Dual<double>& direction) {
    direction.d_ = 1;
    const auto found = widen<ShadowPoint>(
        unpack([&](const auto&... s) { return checked_point<E, use>(site, s...); }, shadows));
    direction.d_ = 0;
    const auto connect = [&](var& output, const Dual<double>& s) {
      if (is_first) {
        output = s.val_;
      }
      *tape.new_edges(1) = {s.d_, input.slot(), output.slot()};
    };
    for_each_shadow(connect, point, found);
    is_first = false;
  };
  for_each_shadow(differentiate, inputs, shadows);
  return point;
}

}  // namespace detail

template <class E, bool propto, Real... X>
  requires(dual_depth<X...> == 0)
[[gnu::flatten]] inline auto at_scalars(Site site, const X&... x) {
  constexpr Use use = use_for<propto, X...>;
  const auto point = checked_point<E, use>(site, plain_value(x)...);
  if constexpr (use.wanted == 0) {
    return get<0>(point) + (propto ? 0.0 : -0.0);  // the sum of no terms is 0, not -0
  } else {
    return scalar_result(point, x...);
  }
}

template <class E, bool propto, Real... X>
  requires(dual_depth<X...> > 0)
auto at_scalars(Site site, const X&... x) {
  constexpr Use use = use_for<propto, X...>;
  constexpr int depth = dual_depth<X...>;
  if constexpr (Var<BaseLane<Common<X...>>>) {
    return chain_rule(detail::taped_point<E, use>(site, peel<depth>(x)...), x...);
  } else {
    return widen<Common<X...>>(chain_rule(checked_point<E, use>(site, peel<depth>(x)...), x...));
  }
}

}  // namespace gemel
