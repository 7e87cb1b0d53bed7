// Checks second derivatives of a function of vectors and matrices, with fvar<var>.
#pragma once

#include <test/support/gradient.hpp>

#include <cmath>
#include <vector>

namespace gemel::test {

// The derivative of f along a fixed direction.
template <class S>
FlatFunction<S> directional(FlatFunction<Dual<S>> f) {
  return [f](const std::vector<S>& x) {
    std::vector<Dual<S>> inputs;
    inputs.reserve(x.size());
    for (const S& value : x) {
      inputs.emplace_back(value, std::cos(static_cast<double>(inputs.size())));
    }
    std::vector<S> tangents;
    for (const Dual<S>& output : f(inputs)) {
      tangents.push_back(output.d_);
    }
    return tangents;
  };
}

// expect_gradient, and then the gradient of a directional derivative.
template <bool packed = true, class F, class... Args>
void expect_two_derivatives(const F& f, const Args&... args) {
  expect_gradient<packed>(f, args...);
  std::vector<double> x;
  (flatten(args, x), ...);
  expect_jacobian(directional<double>(flat_function<Dual<double>>(f, args...)),
                  directional<var>(flat_function<Dual<var>>(f, args...)), x);
}

}  // namespace gemel::test
