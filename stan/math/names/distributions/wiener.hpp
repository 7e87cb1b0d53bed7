// Stan's names for the Wiener first passage time distribution.
#pragma once

#include <stan/math/formulas/distributions/wiener.hpp>
#include <stan/math/names/bind.hpp>

#include <tuple>

namespace gemel {

template <std::size_t count>
using WienerOf =
    std::conditional_t<count == 5, Wiener, std::conditional_t<count == 6, WienerDrift, WienerFull>>;

// Calls f without the optional last argument. That asks for a precision in the gradient, and every
// call is already computed to the library's tolerance.
template <bool has_precision, class... Args>
auto without_precision(auto f, const Args&... args) {
  const auto all = std::tie(args...);
  return with_indices<sizeof...(Args) - (has_precision ? 1 : 0)>(
      [&](auto... i) { return f(std::get<i>(all)...); });
}

}  // namespace gemel

namespace stan::math {

template <auto propto = false, gemel::Flat... Args>
auto wiener_lpdf(const Args&... args) {
  return gemel::without_precision<sizeof...(Args) == 7 || sizeof...(Args) == 9>(
      [](const auto&... x) {
        return gemel::log_density<gemel::WienerOf<sizeof...(x)>, propto>("wiener_lpdf", x...);
      },
      args...);
}

template <gemel::Flat... Args>
auto wiener_lcdf_unnorm(const Args&... args) {
  return gemel::without_precision<sizeof...(Args) == 6 || sizeof...(Args) == 9>(
      [](const auto&... x) {
        return gemel::log_cdf<gemel::WienerOf<sizeof...(x)>>("wiener_lcdf_unnorm", x...);
      },
      args...);
}

template <gemel::Flat... Args>
auto wiener_lccdf_unnorm(const Args&... args) {
  return gemel::without_precision<sizeof...(Args) == 6 || sizeof...(Args) == 9>(
      [](const auto&... x) {
        return gemel::log_ccdf<gemel::WienerOf<sizeof...(x)>>("wiener_lccdf_unnorm", x...);
      },
      args...);
}

}  // namespace stan::math
