#include <stan/math/names/matrix/norms.hpp>
#include <stan/math/names/matrix/softmax.hpp>
#include <stan/math/names/matrix/sorting.hpp>
#include <test/support/containers.hpp>

namespace {

using namespace stan::math;
using namespace gemel::test;
using Eigen::VectorXd;
using gemel::inf;
using Ints = std::vector<int>;
using Doubles = std::vector<double>;
using Reductions = OnTape;

VectorXd vec(const Doubles& x) { return to_vector(x); }

Doubles gradient_at(auto f, const Doubles& at) {
  const nested_rev_autodiff scope;
  const std::vector<var> x(at.begin(), at.end());
  Doubles partials;
  f(x).grad(x, partials);
  return partials;
}

TEST_F(Reductions, Values) {
  for (const int size : {2, 4, 5, 9, 21}) {
    const VectorXd x = some_vector(size);
    const VectorXd y = some_vector(size, 5);
    const double spread = (x.array() - x.mean()).square().sum() / (size - 1);
    const double total = x.array().exp().sum();
    expect_matrix(
        vec({sum(x), mean(x), prod(x), max(x), min(x), variance(x), sd(x)}),
        vec({x.sum(), x.mean(), x.prod(), x.maxCoeff(), x.minCoeff(), spread, std::sqrt(spread)}));
    expect_matrix(vec({norm1(x), norm2(x), distance(x, y.transpose()), squared_distance(x, y)}),
                  vec({x.lpNorm<1>(), x.norm(), (x - y).norm(), (x - y).squaredNorm()}));
    EXPECT_NEAR(log_sum_exp(x.array()), std::log(total), 1e-14);
    expect_matrix(softmax(x), x.array().exp() / total);
    expect_matrix(log_softmax(x), x.array() - std::log(total));
  }
  expect_matrix(cumulative_sum(vec({1, 2, 4}).transpose()), vec({1, 3, 7}).transpose());
}

TEST_F(Reductions, Gradients) {
  for (const int size : {1, 3, 5, 10}) {
    const VectorXd v = some_vector(size);
    expect_gradient(
        [](const auto& x) {
          return std::vector{sum(x),   mean(x),        prod(x),         max(x),
                             min(x),   sd(x),          norm1(x),        variance(x),
                             norm2(x), log_sum_exp(x), quantile(x, 0.3)};
        },
        v);
    expect_gradient(
        [](const auto& x) {
          return std::vector{eval(softmax(x)), eval(log_softmax(sort_desc(x))),
                             eval(cumulative_sum(sort_asc(x)))};
        },
        v);
    expect_gradient(
        [](const auto& x, const auto& y) {
          return distance(x, y) + 2 * squared_distance(x, y) + log_sum_exp(add(x, y)) +
                 max(add(x, y));
        },
        v, some_vector(size, 5));
  }
  expect_gradient([](const auto& x) { return cumulative_sum(sort_asc(x)); }, Doubles{3, 1, 2});
  expect_gradient([](const auto& x) { return prod(x) + sum(x) * max(x); }, some_matrix(2, 3));
}

TEST_F(Reductions, SecondDerivatives) {
  const VectorXd x = some_vector(3);
  const VectorXd p = softmax(x);
  double value = 0;
  VectorXd gradient;
  Eigen::MatrixXd curvature;
  hessian([](const auto& y) { return log_sum_exp(y); }, x, value, gradient, curvature);
  expect_matrix(gradient, p);
  expect_matrix(curvature, Eigen::MatrixXd(p.asDiagonal()) - p * p.transpose());
}

TEST_F(Reductions, LogSumExpAtTheEdges) {
  for (const int size : {2, 9}) {
    Doubles x(size, -50);
    x[1] = 0;
    const double tiny = (size - 1) * std::exp(-50);
    EXPECT_NEAR(log_sum_exp(x), tiny, 1e-14 * tiny);
    EXPECT_NEAR(log_softmax(vec(x))[1], -tiny, 1e-14 * tiny);
    x[0] = std::nan("");
    EXPECT_TRUE(std::isnan(log_sum_exp(x)));
    EXPECT_TRUE(softmax(vec(x)).array().isNaN().all());
    EXPECT_TRUE(std::isnan(max(x)) && std::isnan(min(x)));
  }
  const auto f = [](const auto& x) { return log_sum_exp(x); };
  EXPECT_EQ(f(Doubles{}), -inf);
  EXPECT_EQ(f(Doubles{-inf, -inf}), -inf);
  EXPECT_EQ(f(Doubles{1, inf, -inf}), inf);
  EXPECT_DOUBLE_EQ(f(Doubles{1000, 1000}), 1000 + std::log(2));
  EXPECT_EQ(gradient_at(f, {-inf, -inf}), (Doubles{0.5, 0.5}));
  EXPECT_EQ(gradient_at(f, {-inf, 3, -inf, -inf, -inf}), (Doubles{0, 1, 0, 0, 0}));
  EXPECT_EQ(softmax(VectorXd(0)).size() + log_softmax(VectorXd(0)).size(), 0);
}

TEST_F(Reductions, ZerosAndExtremeScales) {
  EXPECT_EQ(gradient_at([](const auto& x) { return prod(x); }, {2, 0, 3}), (Doubles{0, 6, 0}));
  EXPECT_EQ(gradient_at([](const auto& x) { return sd(x); }, {2, 2}), (Doubles{0, 0}));
  const auto length = [](const auto& x) { return norm2(x); };
  EXPECT_EQ(gradient_at(length, {0, 0}), (Doubles{0, 0}));
  for (const double scale : {1e-200, 1e200}) {
    EXPECT_DOUBLE_EQ(norm2(Doubles{3 * scale, 4 * scale}), 5 * scale);
    EXPECT_DOUBLE_EQ(sd(Doubles{-scale, 0, scale}), scale);
    EXPECT_DOUBLE_EQ(gradient_at(length, {3 * scale, 4 * scale})[1], 0.8);
  }
  EXPECT_EQ(norm2(Doubles{1, -inf}), inf);
  EXPECT_TRUE(std::isnan(norm2(Doubles{0, std::nan("")})));
}

TEST_F(Reductions, IntegersAndEmptyContainers) {
  const Ints x{3, -2, 5};
  EXPECT_EQ((Ints{sum(x), prod(x), max(x), min(x), max(1, 2), min(1, 2)}),
            (Ints{6, -30, 5, -2, 2, 1}));
  EXPECT_EQ(cumulative_sum(x), (Ints{3, 1, 6}));
  EXPECT_EQ(mean(x), 2);
  const Ints large{2000000000, 2000000000};
  EXPECT_THROW(sum(large), std::domain_error);
  EXPECT_THROW(prod(large), std::domain_error);
  EXPECT_THROW(cumulative_sum(large), std::domain_error);
  EXPECT_EQ(prod(Ints{2000000000, 2, 0}), 0);
  const VectorXd none(0);
  EXPECT_EQ((Doubles{sum(none), prod(none), max(none), min(none), norm2(none)}),
            (Doubles{0, 1, -inf, inf, 0}));
  EXPECT_THROW(max(Ints{}), std::invalid_argument);
  EXPECT_THROW(mean(none), std::invalid_argument);
  EXPECT_THROW(sd(none), std::invalid_argument);
  EXPECT_THROW(distance(none, vec({1})), std::invalid_argument);
}

TEST_F(Reductions, Order) {
  const Ints x{4, -1, 7, 4};
  EXPECT_EQ(sort_asc(x), (Ints{-1, 4, 4, 7}));
  EXPECT_EQ(sort_desc(x), (Ints{7, 4, 4, -1}));
  EXPECT_EQ(sort_indices_asc(x), (Ints{2, 1, 4, 3}));
  EXPECT_EQ(sort_indices_desc(to_vector(x)), (Ints{3, 1, 4, 2}));
  EXPECT_EQ(rank(x, 3), 3);
  EXPECT_EQ(quantile(to_vector(x), Doubles{0, 0.25, 1}), (Doubles{-1, 2.75, 7}));
  EXPECT_EQ(quantile(some_matrix(3, 3).reshaped(), 1), some_matrix(3, 3).maxCoeff());
  EXPECT_THROW(rank(x, 5), std::out_of_range);
  EXPECT_THROW(quantile(x, 1.5), std::domain_error);
  EXPECT_THROW(sort_asc(Doubles{std::nan("")}), std::domain_error);
  EXPECT_THROW(sort_indices_asc(Doubles{std::nan("")}), std::domain_error);
}

}  // namespace
