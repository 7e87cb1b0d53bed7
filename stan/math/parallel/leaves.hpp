// The vars inside any argument of a Stan function, and copies of it on another thread's tape.
#pragma once

#include <stan/math/names/values.hpp>
#include <stan/math/support/deep_scalar.hpp>

#include <tuple>

namespace gemel {

template <class T>
concept HasVars = Var<DeepScalar<T>>;

// A form of x that any thread may read while x lasts: data as it is, and vars in plain containers.
template <class T>
decltype(auto) shareable(const T& x) {
  if constexpr (Tuple<T>) {
    return std::apply(
        [](const auto&... part) {
          return std::tuple<decltype(shareable(part))...>(shareable(part)...);
        },
        x);
  } else if constexpr (has_var_matrix<T>) {
    return stan::math::from_var_value(x);
  } else if constexpr (HasVars<T>) {
    return stan::math::eval(x);
  } else {
    return stan::math::to_ref(x);
  }
}

// Calls visit on each var in a shareable x.
template <class T>
void for_each_leaf_var(const T& x, auto&& visit) {
  if constexpr (!HasVars<T>) {
    return;
  } else if constexpr (Var<T>) {
    visit(x);
  } else if constexpr (Complex<T>) {
    visit(x.real());
    visit(x.imag());
  } else if constexpr (Tuple<T>) {
    std::apply([&](const auto&... part) { (for_each_leaf_var(part, visit), ...); }, x);
  } else {
    for (Index i = 0; i < static_cast<Index>(x.size()); ++i) {
      for_each_leaf_var(x.data()[i], visit);
    }
  }
}

// A shareable x with its vars moved to consecutive slots, in the same order, from `next` on.
template <class T>
decltype(auto) relocated(const T& x, std::size_t& next) {
  if constexpr (!HasVars<T>) {
    return x;
  } else if constexpr (Var<T>) {
    return var(x.val(), AtSlot{next++});
  } else if constexpr (Complex<T>) {
    return T{relocated(x.real(), next), relocated(x.imag(), next)};
  } else if constexpr (Tuple<T>) {
    return std::apply(
        [&](const auto&... part) {
          return std::tuple<decltype(relocated(part, next))...>{relocated(part, next)...};
        },
        x);
  } else {
    T copy;
    if constexpr (Array<T>) {
      copy.resize(x.size());
    } else {
      copy.resize(x.rows(), x.cols());
    }
    for (Index i = 0; i < static_cast<Index>(x.size()); ++i) {
      copy.data()[i] = relocated(x.data()[i], next);
    }
    return copy;
  }
}

}  // namespace gemel
