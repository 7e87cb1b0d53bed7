// Checks a function of vectors and matrices against finite differences, in every mode.
#pragma once

#include <stan/math/names/derivatives.hpp>
#include <stan/math/names/values.hpp>

#include <gtest/gtest.h>

#include <functional>
#include <tuple>
#include <vector>

namespace gemel::test {

// Appends every scalar of x, in column-major order.
template <class S, class T>
void flatten(const T& x, std::vector<S>& all) {
  if constexpr (Real<T>) {
    all.emplace_back(x);
  } else if constexpr (Array<T>) {
    for (const auto& element : x) {
      flatten(element, all);
    }
  } else {
    for (Index j = 0; j < x.cols(); ++j) {
      for (Index i = 0; i < x.rows(); ++i) {
        all.emplace_back(x.coeff(i, j));
      }
    }
  }
}

// Something shaped like x, from the next scalars. With `packed`, matrices are var_values.
template <bool packed, class S, class T>
auto refill(const T& x, const S*& next) {
  if constexpr (Real<T>) {
    return *next++;
  } else if constexpr (Array<T>) {
    std::vector<decltype(refill<packed>(x[0], next))> result;
    for (const auto& element : x) {
      result.push_back(refill<packed>(element, next));
    }
    return result;
  } else {
    auto result = container_like<T, S>(x.rows(), x.cols());
    std::copy_n(std::exchange(next, next + x.size()), x.size(), result.data());
    if constexpr (packed) {
      return stan::math::to_var_value(result);
    } else {
      return result;
    }
  }
}

template <class S>
using FlatFunction = std::function<std::vector<S>(const std::vector<S>&)>;

template <class S, bool packed = false, class F, class... Args>
FlatFunction<S> flat_function(const F& f, const Args&... args) {
  return [&](const std::vector<S>& inputs) {
    const S* next = inputs.data();
    // Braces fix the order of evaluation.
    const std::tuple<decltype(refill<packed>(args, next))...> rebuilt{
        refill<packed>(args, next)...};
    std::vector<S> outputs;
    flatten(std::apply(f, rebuilt), outputs);
    return outputs;
  };
}

// Each compares values and the whole Jacobian with central differences of `plain`.
void expect_jacobian(const FlatFunction<double>& plain, const FlatFunction<var>& f,
                     const std::vector<double>& x);
void expect_jacobian(const FlatFunction<double>& plain, const FlatFunction<Dual<double>>& f,
                     const std::vector<double>& x);

// Differentiates f(args...) with respect to every scalar of the arguments, with Matrix<var>, with
// forward mode and, unless `packed` is false, with var_value. Capture data in f.
template <bool packed = true, class F, class... Args>
void expect_gradient(const F& f, const Args&... args) {
  std::vector<double> x;
  (flatten(args, x), ...);
  const auto plain = flat_function<double>(f, args...);
  expect_jacobian(plain, flat_function<var>(f, args...), x);
  expect_jacobian(plain, flat_function<Dual<double>>(f, args...), x);
  if constexpr (packed) {
    expect_jacobian(plain, flat_function<var, true>(f, args...), x);
  }
}

}  // namespace gemel::test
