// Integrals of f(x, complement, theta, x_r, x_i, msgs).
#pragma once

#include <stan/math/solvers/doubling.hpp>
#include <stan/math/solvers/quadrature.hpp>

#include <ostream>
#include <vector>

namespace gemel {

// The complement and the integrand are each an array of one.
template <class Call, class A, class B, class... Args>
auto solve_integral(const char* function, double tolerance, const Call& call, const A& a,
                    const B& b, const Args&... args) {
  using S = DeepScalar<A, B, Args...>;
  if constexpr (Forward<S>) {
    const auto value = [](const auto& x) { return widen<S>(x).val_; };
    const auto integrate_part = [&](std::size_t part) {
      const auto one = [&]<class X>(const auto& x, const X& complement, const auto& parameters) {
        const auto both = doubled_call(call, args...)(x, X{complement[0], 0}, parameters);
        return Bare<decltype(both)>{both[part]};
      };
      return solve_integral(function, tolerance, one, map_active(value, a), map_active(value, b),
                            split_parameters<S>(args...));
    };
    S result(integrate_part(0), integrate_part(1));
    const auto add_limit = [&]<class Limit>(const Limit& limit, double sign) {
      if constexpr (Active<Limit>) {
        if (std::isfinite(plain_value(limit))) {
          const std::vector<double> complement{complement_at_limit(plain_value(a), plain_value(b))};
          result.d_ +=
              sign * call_on_values<S>(call, limit, complement, args...)[0] * widen<S>(limit).d_;
        }
      }
    };
    add_limit(a, -1);
    add_limit(b, 1);
    return result;
  } else {
    const Scratch<!Var<S>> scratch;
    constexpr SystemUse use = Var<DeepScalar<Args...>> ? SystemUse::derivatives : SystemUse::values;
    BoundSystem<use, std::vector<double>, Call, Args...> system(function, 1, 1, call, args...);
    const VarSpan result =
        integrate({system, host::any_operand(a), host::any_operand(b), tolerance, Var<S>});
    return S{state_at<std::vector<double>, S>(result, 0)[0]};
  }
}

}  // namespace gemel

namespace stan::math {

auto integrate_1d(const auto& f, const gemel::Real auto& a, const gemel::Real auto& b,
                  const gemel::Array auto& theta, const std::vector<double>& x_r,
                  const std::vector<int>& x_i, std::ostream* msgs = nullptr,
                  double relative_tolerance = 0x1p-26) {
  const auto call = [&](const auto& x, const auto& complement, const auto&... args) {
    return std::vector{f(x, gemel::plain_value(complement[0]), args..., msgs)};
  };
  return gemel::solve_integral("integrate_1d", relative_tolerance, call, a, b, theta, x_r, x_i);
}

}  // namespace stan::math
