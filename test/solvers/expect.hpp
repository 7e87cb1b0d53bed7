// Compares a solver with a closed form, or checks how it fails.
#pragma once

#include <stan/math/names/derivatives.hpp>
#include <stan/math/names/functions/log_exp.hpp>
#include <stan/math/names/functions/power.hpp>
#include <test/support/errors.hpp>

#include <gtest/gtest.h>

#include <functional>
#include <stdexcept>
#include <string>

namespace gemel::test {

template <class S>
using Column = Eigen::Matrix<S, Dynamic, 1>;
using VarMap = std::function<Column<var>(const Column<var>&)>;

template <class... S>
auto column(const S&... x) {
  Column<Common<S...>> result(sizeof...(S));
  Index i = 0;
  ((result[i++] = x), ...);
  return result;
}

template <class State>
auto end_to_end(const std::vector<State>& states) {
  Column<ScalarOf<State>> all(states.size() * states[0].size());
  Index i = 0;
  for (const State& state : states) {
    for (const auto& x : state) {
      all[i++] = x;
    }
  }
  return all;
}

inline void expect_close(const Eigen::MatrixXd& found, const Eigen::MatrixXd& expected,
                         double tolerance) {
  ASSERT_EQ(found.rows(), expected.rows());
  ASSERT_EQ(found.cols(), expected.cols());
  for (Index i = 0; i < found.size(); ++i) {
    EXPECT_NEAR(found(i), expected(i), tolerance * (1 + std::abs(expected(i))))
        << "row " << i % found.rows() << ", column " << i / found.rows();
  }
}

// The values and the whole Jacobian.
inline void expect_same_map(const VarMap& solver, const VarMap& exact, const Eigen::VectorXd& x,
                            double tolerance) {
  Eigen::VectorXd values;
  Eigen::VectorXd expected_values;
  Eigen::MatrixXd partials;
  Eigen::MatrixXd expected_partials;
  stan::math::jacobian(solver, x, values, partials);
  stan::math::jacobian(exact, x, expected_values, expected_partials);
  expect_close(values, expected_values, tolerance);
  expect_close(partials, expected_partials, tolerance);
}

// The gradient and Hessian, by forward over reverse mode.
void expect_same_hessian(const auto& solver, const auto& exact, const Eigen::VectorXd& x,
                         double tolerance) {
  using Function = std::function<Dual<var>(const Column<Dual<var>>&)>;
  double value = 0;
  Eigen::VectorXd slope;
  Eigen::VectorXd expected_slope;
  Eigen::MatrixXd curvature;
  Eigen::MatrixXd expected_curvature;
  stan::math::hessian(Function(solver), x, value, slope, curvature);
  stan::math::hessian(Function(exact), x, value, expected_slope, expected_curvature);
  expect_close(slope, expected_slope, tolerance);
  expect_close(curvature, expected_curvature, tolerance);
}

// The call throws Error with this text in its message, and leaves the tape as it should.
template <class Error = std::domain_error>
void expect_error(const std::string& text, const std::function<void()>& call) {
  SCOPED_TRACE(text);
  expect_error<Error>(call, text);
  ASSERT_FALSE(tape.is_nested());
  stan::math::recover_memory();
  const var y = 3;
  (y * y).grad();
  EXPECT_EQ(y.adj(), 6);
  stan::math::recover_memory();
}

struct UsersError : std::runtime_error {
  UsersError() : std::runtime_error("the user's own") {}
};

}  // namespace gemel::test
