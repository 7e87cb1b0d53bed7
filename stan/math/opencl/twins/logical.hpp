// Twins of the tests and of integer arithmetic. On the device they act on each element.
#pragma once

#include <stan/math/names/functions/factorial_ratio.hpp>
#include <stan/math/names/functions/logical.hpp>
#include <stan/math/names/functions/operators.hpp>
#include <stan/math/names/functions/rounding.hpp>
#include <stan/math/opencl/twins/twin.hpp>

#include <functional>
#include <limits>

namespace gemel::opencl {

// twin, for a function that the CPU has for scalars.
template <class S = int, class... Args>
Expression<S> scalar_twin(const char* pair, auto device, auto host, const Args&... args) {
  const auto each = [&](const auto&... x) {
    const auto at = []<class T>(const T& values, Index k) {
      if constexpr (Real<T>) {
        return plain_value(values);
      } else {
        return plain_value(values(k));
      }
    };
    Eigen::MatrixXd result(shape_giver(x...).rows(), shape_giver(x...).cols());
    for (Index k = 0; k < result.size(); ++k) {
      result(k) = host(at(x, k)...);
    }
    return result;
  };
  const auto shape = common_shape<FunctionElement<Identity, sizeof...(Args)>>(pair, args...);
  return twin<Expression<S>>(
      pair, [&](const auto&... trees) { return device(fitted(trees, shape)...); }, each, args...);
}

inline constexpr double largest_int = std::numeric_limits<int>::max();

inline Attempt whole_parts(const Tree& x) {
  const Tree stored = evaluated(x.values());
  return any_of(!(stored > -largest_int - 2 && stored < largest_int + 1)) ? Attempt()
                                                                          : trunc(stored);
}

inline Attempt remainders(const Tree& x, const Tree& y) {
  return any_of(y == 0.0) ? Attempt() : x - trunc(x / y) * y;
}

// Each partial product is itself a binomial coefficient, so it is exact until it passes an int.
struct CappedChoose {
  static auto value(auto n, auto k) {
    const auto steps = select(k < n - k, k, n - k);
    return get<0>(iterate<Common<decltype(n), decltype(k)>>(
        bundle(select(k > n, 0.0, 1.0), 0.0),
        [&](auto count, auto done) { return done < steps && count <= largest_int; },
        [&](auto i, auto count, auto) { return bundle(count * (n - i + 1) / i, i); }, 40));
  }
};

template <class Formula = CappedChoose>
Attempt choices(const Tree& n, const Tree& k) {
  const Tree counts = evaluated(call("choose", operation_of<Formula, 2, 0>, {n, k}));
  return any_of(n < 0.0 || k < 0.0 || counts > largest_int) ? Attempt() : counts;
}

}  // namespace gemel::opencl

namespace stan::math {

template <class X, class Y>
  requires gemel::opencl::DeviceOperands<X, Y>
auto logical_eq(const X& x, const Y& y) {
  return gemel::opencl::scalar_twin(
      "logical_eq", std::equal_to<>(), [](double a, double b) { return math::logical_eq(a, b); }, x,
      y);
}

template <class X, class Y>
  requires gemel::opencl::DeviceOperands<X, Y>
auto logical_neq(const X& x, const Y& y) {
  return gemel::opencl::scalar_twin(
      "logical_neq", std::not_equal_to<>(),
      [](double a, double b) { return math::logical_neq(a, b); }, x, y);
}

template <class X, class Y>
  requires gemel::opencl::DeviceOperands<X, Y>
auto logical_lt(const X& x, const Y& y) {
  return gemel::opencl::scalar_twin(
      "logical_lt", std::less<>(), [](double a, double b) { return math::logical_lt(a, b); }, x, y);
}

template <class X, class Y>
  requires gemel::opencl::DeviceOperands<X, Y>
auto logical_lte(const X& x, const Y& y) {
  return gemel::opencl::scalar_twin(
      "logical_lte", std::less_equal<>(),
      [](double a, double b) { return math::logical_lte(a, b); }, x, y);
}

template <class X, class Y>
  requires gemel::opencl::DeviceOperands<X, Y>
auto logical_gt(const X& x, const Y& y) {
  return gemel::opencl::scalar_twin(
      "logical_gt", std::greater<>(), [](double a, double b) { return math::logical_gt(a, b); }, x,
      y);
}

template <class X, class Y>
  requires gemel::opencl::DeviceOperands<X, Y>
auto logical_gte(const X& x, const Y& y) {
  return gemel::opencl::scalar_twin(
      "logical_gte", std::greater_equal<>(),
      [](double a, double b) { return math::logical_gte(a, b); }, x, y);
}

template <class X, class Y>
  requires gemel::opencl::DeviceOperands<X, Y>
auto logical_and(const X& x, const Y& y) {
  return gemel::opencl::scalar_twin(
      "logical_and", std::logical_and<>(),
      [](double a, double b) { return math::logical_and(a, b); }, x, y);
}

template <class X, class Y>
  requires gemel::opencl::DeviceOperands<X, Y>
auto logical_or(const X& x, const Y& y) {
  return gemel::opencl::scalar_twin(
      "logical_or", std::logical_or<>(), [](double a, double b) { return math::logical_or(a, b); },
      x, y);
}

auto logical_negation(const gemel::opencl::DeviceMatrix auto& x) {
  using namespace gemel::opencl;
  return scalar_twin(
      "logical_negation", [](const Tree& t) { return !t; },
      [](double a) { return math::logical_negation(a); }, x);
}

auto is_nan(const gemel::opencl::DeviceMatrix auto& x) {
  using namespace gemel::opencl;
  return scalar_twin(
      "is_nan", [](const Tree& t) { return t != t; }, [](double a) { return math::is_nan(a); }, x);
}

auto is_inf(const gemel::opencl::DeviceMatrix auto& x) {
  using namespace gemel::opencl;
  return scalar_twin(
      "is_inf", [](const Tree& t) { return abs(t) == gemel::inf; },
      [](double a) { return math::is_inf(a); }, x);
}

auto int_step(const gemel::opencl::DeviceMatrix auto& x) {
  using namespace gemel::opencl;
  return scalar_twin(
      "int_step", [](const Tree& t) { return t > 0.0; }, [](double a) { return math::int_step(a); },
      x);
}

auto step(const gemel::opencl::DeviceMatrix auto& x) {
  using namespace gemel::opencl;
  return scalar_twin<double>(
      "step", [](const Tree& t) { return !(t < 0.0); }, [](double a) { return math::step(a); }, x);
}

auto to_int(const gemel::opencl::DeviceMatrix auto& x) {
  using namespace gemel::opencl;
  return scalar_twin("to_int", whole_parts, [](double a) { return math::to_int(a); }, x);
}

template <gemel::Reals X, gemel::Reals Y>
  requires gemel::opencl::DeviceOperands<X, Y> && gemel::Integer<gemel::opencl::MovedScalar<X, Y>>
auto modulus(const X& x, const Y& y) {
  return gemel::opencl::scalar_twin(
      "modulus", gemel::opencl::remainders, [](int a, int b) { return math::modulus(a, b); }, x, y);
}

template <gemel::Reals X, gemel::Reals Y>
  requires gemel::opencl::DeviceOperands<X, Y> && gemel::Integer<gemel::opencl::MovedScalar<X, Y>>
auto choose(const X& x, const Y& y) {
  return gemel::opencl::scalar_twin(
      "choose", gemel::opencl::choices<>, [](int a, int b) { return math::choose(a, b); }, x, y);
}

}  // namespace stan::math
