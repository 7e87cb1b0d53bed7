// Binds a formula to the driver for its kind, on the back end that holds its arguments.
#pragma once

#include <stan/math/cpu/arrays.hpp>
#include <stan/math/cpu/glm.hpp>
#include <stan/math/cpu/map.hpp>
#include <stan/math/cpu/scalars.hpp>
#include <stan/math/cpu/sum.hpp>
#include <stan/math/formulas/cdf.hpp>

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

// A scalar as it is, or a list of a container's scalars, from either back end.
template <class T>
auto scalars_on_host(const T& x) {
  if constexpr (Real<T>) {
    return x;
  } else if constexpr (OnDevice<T>) {
    return listed(drivers_for<T>().copy_to_host(x));
  } else {
    return scalars_of(x);
  }
}

template <class D, class... Args>
auto product_of_cdfs(const char* function, const Args&... args) {
  using E = FunctionElement<Cdf<D>, sizeof...(Args)>;
  using Result = ResultScalar<Args...>;
  const ScratchFor<Result> scratch;
  Result product = 1.0;
  for_each_result<E, false>(
      function, common_size<E>(function, args...),
      [&](Index, const Result& p) { product = elementwise<Multiply>(function, product, p); },
      scalars_on_host(args)...);
  return product;
}

// The product of the elements' cdfs. The sum of their logs is faster, but loses second derivatives,
// and a gradient that outlasts the product's underflow.
template <class D, Flat... Args>
GEMEL_INLINE auto cdf(const char* function, const Args&... args) {
  using Result = ResultScalar<Args...>;
  if constexpr ((Real<Args> && ...)) {
    return elementwise<Cdf<D>>(function, args...);
  } else if constexpr (Forward<Result>) {
    return product_of_cdfs<D>(function, args...);
  } else {
    const Result log_p = log_cdf<D>(function, args...);
    if constexpr (Var<Result>) {
      // Below exp(-1450), no finite partial of the log can bring the gradient back into range.
      if (log_p.val() == -inf || (log_p.val() < -700 && log_p.val() > -1450)) [[unlikely]] {
        return product_of_cdfs<D>(function, args...);
      }
    }
    return elementwise<Exp>(function, log_p);
  }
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
