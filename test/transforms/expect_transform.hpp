// What every transform of a vector or matrix must do.
#pragma once

#include <test/support/curvature.hpp>
#include <test/support/samples.hpp>

namespace gemel::test {

namespace math = stan::math;

// The constrained value's scalars, and then the log Jacobian.
auto with_jacobian(auto constrain) {
  return [=]<class X>(const X& x) {
    ScalarOf<X> lp = 0.0;
    std::vector<ScalarOf<X>> all;
    const auto y = constrain(x, lp);
    static_assert(VarMatrix<decltype(y)> == VarMatrix<X>);
    flatten(y, all);
    all.push_back(lp);
    return all;
  };
}

// `wanted` is what Stan Math 5.3 gives, since saved draws and metrics must carry over.
void expect_transform(auto constrain, auto free, const auto& x, const std::vector<double>& wanted) {
  expect_close(with_jacobian(constrain)(x), wanted);
  expect_two_derivatives(with_jacobian(constrain), x);
  expect_gradient(
      [&]<class X>(const X& point) {
        ScalarOf<X> lp = 0.0;
        return free(constrain(point, lp));
      },
      x);
}

// The value of the last output at x, and then its gradient.
std::vector<double> last_with_gradient(auto f, const Eigen::VectorXd& x) {
  const math::nested_rev_autodiff scope;
  const Eigen::Matrix<var, Dynamic, 1> inputs = x.cast<var>();
  const var last = f(inputs).back();
  last.grad();
  std::vector<double> all{last.val()};
  for (const var& input : inputs) {
    all.push_back(input.adj());
  }
  return all;
}

}  // namespace gemel::test
