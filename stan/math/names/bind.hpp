// Binds a formula to the driver for its kind, on the back end that holds its arguments.
#pragma once

#include <stan/math/cpu/arrays.hpp>
#include <stan/math/cpu/glm.hpp>
#include <stan/math/cpu/map.hpp>
#include <stan/math/cpu/sum.hpp>
#include <stan/math/formulas/functions/power.hpp>

namespace gemel {

// The drivers of the first argument that lives on a device.
template <class First, class... Rest>
auto drivers_for() {
  if constexpr (OnDevice<First>) {
    return typename First::Drivers{};
  } else {
    return drivers_for<Rest...>();
  }
}

template <class E, Reals... Args>
GEMEL_INLINE auto map_elements(const char* function, const Args&... args) {
  if constexpr ((OnDevice<Args> || ...)) {
    return drivers_for<Args...>().template map<E>(function, args...);
  } else if constexpr ((Matrix<Args> || ...) && (ArrayOfRows<Args> || ...)) {
    return map_elements<E>(function, as_matrix(function, args, args...)...);
  } else if constexpr ((NestedArray<Args> || ...)) {
    return map_outer(
        function, [&](const auto&... inner) { return map_elements<E>(function, inner...); },
        args...);
  } else {
    return host::map<E>(function, args...);
  }
}

template <class E, bool propto = false, Reals... Args>
GEMEL_INLINE auto sum_elements(const char* function, const Args&... args) {
  if constexpr ((OnDevice<Args> || ...)) {
    return drivers_for<Args...>().template sum<E, propto>(function, args...);
  } else if constexpr ((NestedArray<Args> || ...)) {
    constexpr int top = std::max({rank<Args>...});
    ResultScalar<Args...> total = 0.0;
    for (std::size_t i = 0, size = outer_size(function, args...); i < size; ++i) {
      total += sum_elements<E, propto>(function, outer_element<top>(args, i)...);
    }
    return total;
  } else {
    return host::sum<E, propto>(function, args...);
  }
}

// The function F of each element.
template <class F, Reals... Args>
GEMEL_INLINE auto elementwise(const char* function, const Args&... args) {
  return map_elements<FunctionElement<F, sizeof...(Args)>>(function, args...);
}

// In place of `propto`, asks a density for each element's log density rather than their sum.
struct Pointwise {};
inline constexpr Pointwise pointwise;

template <class D, auto propto, Flat... Args>
GEMEL_INLINE auto log_density(const char* function, const Args&... args) {
  if constexpr (std::is_same_v<Bare<decltype(propto)>, Pointwise>) {
    return map_elements<WholeElement<DensityElement<D>>>(function, args...);
  } else {
    return sum_elements<DensityElement<D>, propto>(function, args...);
  }
}

template <class D, Flat... Args>
GEMEL_INLINE auto log_cdf(const char* function, const Args&... args) {
  return sum_elements<TailElement<D, Tail::lower>>(function, args...);
}

template <class D, Flat... Args>
GEMEL_INLINE auto log_ccdf(const char* function, const Args&... args) {
  return sum_elements<TailElement<D, Tail::upper>>(function, args...);
}

template <class D, Flat... Args>
GEMEL_INLINE auto cdf(const char* function, const Args&... args) {
  return elementwise<Exp>(function, log_cdf<D>(function, args...));
}

// The density of D with alpha + x beta as its argument `position`. `others` are the rest of D's
// arguments, in order.
template <class D, std::size_t position, bool propto, Flat... Args>
GEMEL_INLINE auto glm_log_density(const char* function, const Args&... x_alpha_beta_others) {
  using E = GlmElement<D, position>;
  if constexpr ((OnDevice<Args> || ...)) {
    return drivers_for<Args...>().template glm<E, propto>(function, x_alpha_beta_others...);
  } else {
    return host::glm<E, propto>(function, x_alpha_beta_others...);
  }
}

}  // namespace gemel
