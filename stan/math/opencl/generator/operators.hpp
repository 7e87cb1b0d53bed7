// Arithmetic, comparisons and choices on device matrices. Each gives an expression.
#pragma once

#include <stan/math/opencl/generator/expression.hpp>

#include <functional>

namespace gemel::opencl {

template <class A, class B>
  requires DeviceOperands<A, B>
auto operator+(const A& a, const B& b) {
  return lazy_map<FunctionElement<Add, 2>>("add", a, b);
}

template <class A, class B>
  requires DeviceOperands<A, B>
auto operator-(const A& a, const B& b) {
  return lazy_map<FunctionElement<Subtract, 2>>("subtract", a, b);
}

auto operator-(const DeviceMatrix auto& a) {
  return lazy_map<FunctionElement<Negate, 1>>("minus", a);
}

// As in Stan, two matrices give their matrix product, which runs at once.
template <class A, class B>
  requires DeviceOperands<A, B>
auto operator*(const A& a, const B& b) {
  if constexpr (Real<A> || Real<B>) {
    return lazy_map<FunctionElement<Multiply, 2>>("multiply", a, b);
  } else {
    return lazy(Drivers::product("multiply", a, b));
  }
}

template <class A, class B>
  requires DeviceOperands<A, B> && (Real<A> || Real<B>)
auto operator/(const A& a, const B& b) {
  return lazy_map<FunctionElement<Divide, 2>>("divide", a, b);
}

template <class A, class B>
  requires DeviceOperands<A, B>
Expression<int> operator<(const A& a, const B& b) {
  return on_matching<int>("operator<", std::less<>(), a, b);
}

template <class A, class B>
  requires DeviceOperands<A, B>
Expression<int> operator<=(const A& a, const B& b) {
  return on_matching<int>("operator<=", std::less_equal<>(), a, b);
}

template <class A, class B>
  requires DeviceOperands<A, B>
Expression<int> operator>(const A& a, const B& b) {
  return on_matching<int>("operator>", std::greater<>(), a, b);
}

template <class A, class B>
  requires DeviceOperands<A, B>
Expression<int> operator>=(const A& a, const B& b) {
  return on_matching<int>("operator>=", std::greater_equal<>(), a, b);
}

template <class A, class B>
  requires DeviceOperands<A, B>
Expression<int> operator==(const A& a, const B& b) {
  return on_matching<int>("operator==", std::equal_to<>(), a, b);
}

template <class A, class B>
  requires DeviceOperands<A, B>
Expression<int> operator!=(const A& a, const B& b) {
  return on_matching<int>("operator!=", std::not_equal_to<>(), a, b);
}

template <class A, class B>
  requires DeviceOperands<A, B>
Expression<int> operator&&(const A& a, const B& b) {
  return on_matching<int>("operator&&", std::logical_and<>(), a, b);
}

template <class A, class B>
  requires DeviceOperands<A, B>
Expression<int> operator||(const A& a, const B& b) {
  return on_matching<int>("operator||", std::logical_or<>(), a, b);
}

Expression<int> operator!(const DeviceMatrix auto& a) { return Expression<int>(!tree_of(a)); }

using gemel::select;

// `yes` where the condition is not 0, and `no` elsewhere. Both are computed, and checked.
template <class Condition, class Yes, class No>
  requires DeviceOperands<Condition, Yes, No>
auto select(const Condition& condition, const Yes& yes, const No& no) {
  return on_matching<MovedScalar<Yes, No>>("select", where, condition, yes, no);
}

}  // namespace gemel::opencl
