// Gradients, Jacobians and Hessians of a function of a vector.
#pragma once

#include <stan/math/formulas/constants.hpp>
#include <stan/math/names/checks.hpp>
#include <stan/math/tape/control.hpp>
#include <stan/math/tape/span.hpp>

#include <algorithm>
#include <cmath>
#include <iterator>

namespace stan::math {

template <gemel::EigenObject X>
void grad(const var& f, const X& x, Eigen::VectorXd& gradient) {
  f.grad();
  gradient = x.unaryExpr([](const var& element) { return element.adj(); });
}

// Writes the gradient to [first, last). It runs in a nested scope, so the tape is as it was
// afterwards, also if f throws.
template <class F, class Iterator>
void gradient(const F& f, const Eigen::Ref<const Eigen::VectorXd>& x, double& fx, Iterator first,
              Iterator last) {
  check_size_match("gradient", "Argument", x.size(), "gradient", std::distance(first, last));
  const nested_rev_autodiff scope;
  const std::size_t slot = gemel::tape.new_block(x.size());
  Eigen::Matrix<var, gemel::Dynamic, 1> inputs(x.size());
  gemel::join_vars({{x.data(), x.size()}, gemel::Slots::from(slot)}, inputs.data());
  const var result = f(inputs);
  result.grad();
  fx = result.val();
  std::copy_n(gemel::tape.adjoints() + slot, x.size(), first);
}

template <class F>
void gradient(const F& f, const Eigen::Ref<const Eigen::VectorXd>& x, double& fx,
              Eigen::VectorXd& grad_fx) {
  grad_fx.resize(x.size());
  gradient(f, x, fx, grad_fx.data(), grad_fx.data() + grad_fx.size());
}

// Row i is the gradient of output i. It takes one taping, and a sweep for each output.
template <class F>
void jacobian(const F& f, const Eigen::VectorXd& x, Eigen::VectorXd& fx,
              Eigen::MatrixXd& jacobian_fx) {
  const nested_rev_autodiff scope;
  const Eigen::Matrix<var, gemel::Dynamic, 1> inputs = x.cast<var>();
  const Eigen::Matrix<var, gemel::Dynamic, 1> outputs = f(inputs);
  fx.resize(outputs.size());
  jacobian_fx.resize(outputs.size(), inputs.size());
  Eigen::VectorXd row;
  for (gemel::Index i = 0; i < outputs.size(); ++i) {
    set_zero_all_adjoints_nested();
    grad(outputs[i], inputs, row);
    fx[i] = outputs[i].val();
    jacobian_fx.row(i) = row;
  }
}

}  // namespace stan::math

namespace gemel {

// One forward-over-reverse pass. Returns the derivative of f along v, and sets its gradient, H v.
template <class F>
double directional_derivative(const F& f, const Eigen::VectorXd& x, const Eigen::VectorXd& v,
                              double& fx, Eigen::VectorXd& hessian_v) {
  stan::math::check_size_match("hessian_times_vector", "Argument", x.size(), "vector", v.size());
  double slope = 0;
  const auto along = [&](const Eigen::Matrix<var, Dynamic, 1>& point) {
    Eigen::Matrix<Dual<var>, Dynamic, 1> inputs(point.size());
    for (Index i = 0; i < point.size(); ++i) {
      inputs[i] = {point[i], v[i]};
    }
    const Dual<var> result = f(inputs);
    fx = result.val_.val();
    return result.d_;
  };
  stan::math::gradient(along, x, slope, hessian_v);
  return slope;
}

// A central difference of gradients along v. The step balances truncation against rounding.
template <class F>
Eigen::VectorXd gradient_difference(const F& f, const Eigen::VectorXd& x, const Eigen::VectorXd& v,
                                    double scale) {
  const double step = std::cbrt(epsilon) * scale;
  double unused = 0;
  Eigen::VectorXd ahead;
  Eigen::VectorXd behind;
  stan::math::gradient(f, x + step * v, unused, ahead);
  stan::math::gradient(f, x - step * v, unused, behind);
  return (ahead - behind) / (2 * step);
}

}  // namespace gemel

namespace stan::math {

template <class F>
void hessian_times_vector(const F& f, const Eigen::VectorXd& x, const Eigen::VectorXd& v,
                          double& fx, Eigen::VectorXd& hessian_v) {
  gemel::directional_derivative(f, x, v, fx, hessian_v);
}

template <class F>
void hessian(const F& f, const Eigen::VectorXd& x, double& fx, Eigen::VectorXd& grad_fx,
             Eigen::MatrixXd& hessian_fx) {
  grad_fx.resize(x.size());
  hessian_fx.resize(x.size(), x.size());
  Eigen::VectorXd column;
  if (x.size() == 0) {
    gemel::directional_derivative(f, x, x, fx, column);
  }
  for (gemel::Index i = 0; i < x.size(); ++i) {
    grad_fx[i] =
        gemel::directional_derivative(f, x, Eigen::VectorXd::Unit(x.size(), i), fx, column);
    hessian_fx.col(i) = column;
  }
}

namespace internal {

template <class F>
void finite_diff_hessian_auto(const F& f, const Eigen::VectorXd& x, double& fx,
                              Eigen::VectorXd& grad_fx, Eigen::MatrixXd& hessian_fx) {
  gradient(f, x, fx, grad_fx);
  Eigen::MatrixXd columns(x.size(), x.size());
  for (gemel::Index i = 0; i < x.size(); ++i) {
    columns.col(i) = gemel::gradient_difference(f, x, Eigen::VectorXd::Unit(x.size(), i),
                                                std::max(1.0, std::abs(x[i])));
  }
  hessian_fx = 0.5 * (columns + columns.transpose());
}

template <class F>
void finite_diff_hessian_times_vector_auto(const F& f, const Eigen::VectorXd& x,
                                           const Eigen::VectorXd& v, double& fx,
                                           Eigen::VectorXd& hessian_v) {
  check_size_match("hessian_times_vector", "Argument", x.size(), "vector", v.size());
  gradient(f, x, fx, hessian_v);
  const double length = v.norm();
  const double scale = length > 0 ? std::max(1.0, x.lpNorm<Eigen::Infinity>()) / length : 1;
  hessian_v = gemel::gradient_difference(f, x, v, scale);
}

}  // namespace internal
}  // namespace stan::math
