// A few lane values that travel together: a loop's state, or a value with its partials.
// It stands in for std::tuple, which costs several times as much to compile.
#pragma once

#include <stan/math/support/config.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace gemel {
namespace detail {

template <std::size_t I, class T>
struct Field {
  T held;
};

// GCC will not split a const local aggregate into registers unless it has a mutable member, and
// copies through memory made the SIMD loops several times slower. Pack is mutable for this too.
template <std::size_t I>
struct Field<I, double> {
  mutable double held;
};

template <class Indices, class... T>
struct Fields;

template <std::size_t... I, class... T>
struct Fields<std::index_sequence<I...>, T...> : Field<I, T>... {};

}  // namespace detail

template <class... T>
struct Bundle : detail::Fields<std::index_sequence_for<T...>, T...> {
  static constexpr std::size_t size = sizeof...(T);
};

template <class... T>
GEMEL_INLINE constexpr Bundle<T...> bundle(const T&... x) {
  return {{{x}...}};
}

template <std::size_t I, class T>
GEMEL_INLINE constexpr const T& get(const detail::Field<I, T>& field) {
  return field.held;
}

template <std::size_t I, class T>
GEMEL_INLINE constexpr T& get(detail::Field<I, T>& field) {
  return field.held;
}

template <std::size_t I, class T>
GEMEL_INLINE constexpr T&& get(detail::Field<I, T>&& field) {
  return std::move(field.held);
}

// Calls f with the members as its arguments.
template <class F, std::size_t... I, class... T>
GEMEL_INLINE constexpr decltype(auto) unpack(
    F&& f, const detail::Fields<std::index_sequence<I...>, T...>& all) {
  return f(get<I>(all)...);
}

namespace detail {

template <class F, std::size_t... I>
GEMEL_INLINE constexpr decltype(auto) call_with(F& f, std::index_sequence<I...>) {
  return f(std::integral_constant<std::size_t, I>{}...);
}

}  // namespace detail

// Calls f(0, 1, ..., N - 1), with each index a compile-time constant.
template <std::size_t N, class F>
GEMEL_INLINE constexpr decltype(auto) with_indices(F&& f) {
  return detail::call_with(f, std::make_index_sequence<N>{});
}

// Calls f(0), f(1), ..., f(N - 1), with each index a compile-time constant.
template <std::size_t N, class F>
GEMEL_INLINE constexpr void for_indices(F&& f) {
  with_indices<N>([&](auto... i) { (f(i), ...); });
}

template <class T>
inline constexpr bool is_bundle = false;
template <class... T>
inline constexpr bool is_bundle<Bundle<T...>> = true;

}  // namespace gemel

template <class... T>
struct std::tuple_size<gemel::Bundle<T...>> : std::integral_constant<std::size_t, sizeof...(T)> {};

template <std::size_t I, class... T>
struct std::tuple_element<I, gemel::Bundle<T...>> {
  using type = std::remove_cvref_t<decltype(gemel::get<I>(std::declval<gemel::Bundle<T...>&>()))>;
};
