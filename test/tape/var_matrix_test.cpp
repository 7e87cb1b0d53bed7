#include <stan/math/names/matrix/reductions.hpp>
#include <stan/math/tape/control.hpp>
#include <test/support/gradient.hpp>

#include <gtest/gtest.h>

namespace stan::math {
namespace {

using VarVector = var_value<Eigen::VectorXd>;

class VarMatrixTest : public testing::Test {
  void TearDown() override { recover_memory(); }
};

TEST_F(VarMatrixTest, ViewsNestAndShareAdjoints) {
  const var_value<Eigen::MatrixXd> x(Eigen::MatrixXd{{1, 2, 3}, {4, 5, 6}});
  const auto view = x.rightCols(2).row(1).rowwise_reverse();
  EXPECT_EQ(view.val(), Eigen::RowVector2d(6, 5));
  multiply(view, Eigen::Vector2d(10, 1)).grad();
  EXPECT_EQ(x.adj(), (Eigen::MatrixXd{{0, 0, 0}, {0, 1, 10}}));
}

TEST_F(VarMatrixTest, AWriteToAnOverlappingViewIsUndoneInTheSweep) {
  const VarVector source(Eigen::Vector3d(1, 2, 3));
  VarVector x;
  x = source;
  const var before = sum(elt_multiply(x, x));
  const var snapshot = x.coeff(1);
  x.tail(2) = x.head(2);
  EXPECT_EQ(x.val(), Eigen::Vector3d(1, 1, 2));
  EXPECT_EQ(source.val(), Eigen::Vector3d(1, 2, 3));
  (before + 100 * snapshot + 1000 * sum(x)).grad();
  EXPECT_EQ(source.adj(), Eigen::Vector3d(2002, 1104, 6));
}

TEST_F(VarMatrixTest, ALongProductKeepsFactorsThatChangeLater) {
  const Eigen::VectorXd ramp = Eigen::VectorXd::LinSpaced(11, 1, 11);
  const VarVector source(ramp);
  const VarVector other(Eigen::VectorXd(2 * ramp));
  const var scale = 3;
  VarVector x;
  x = source;
  Eigen::VectorXd data = ramp;
  const var total = sum(fma(x, other, multiply(scale, data)));
  x.tail(5) = x.head(5);
  data.setZero();
  total.grad();
  EXPECT_EQ(source.adj(), 2 * ramp);
  EXPECT_EQ(other.adj(), ramp);
  EXPECT_EQ(scale.adj(), 66);
}

TEST_F(VarMatrixTest, WritesToViewsOutlastEverySweep) {
  VarVector x(Eigen::Vector2d(1, 2));
  const var before = sum(square(x));
  x.tail(1) = Eigen::VectorXd::Constant(1, 4);
  x.tail(1) = Eigen::VectorXd::Constant(1, 5);
  const VarVector weights(Eigen::Vector2d(1, 1));
  const var after = gemel::host::inner_product(x, weights);
  for (int sweep = 0; sweep < 2; ++sweep) {
    set_zero_all_adjoints();
    (before + after).grad();
    EXPECT_EQ(weights.adj(), Eigen::Vector2d(1, 5));
    EXPECT_EQ(x.val(), Eigen::Vector2d(1, 5));
  }
}

TEST_F(VarMatrixTest, AViewRefusesAnotherShape) {
  var_value<Eigen::MatrixXd> x(Eigen::MatrixXd::Zero(3, 3).eval());
  EXPECT_THROW(x.col(0) = Eigen::VectorXd::Ones(2), std::invalid_argument);
  EXPECT_THROW(x.topRows(2) = Eigen::MatrixXd::Ones(3, 2), std::invalid_argument);
  EXPECT_EQ(x.val(), Eigen::MatrixXd::Zero(3, 3));
}

TEST_F(VarMatrixTest, DataThatIsGoneByTheSweepStillGivesTheGradient) {
  const VarVector beta(Eigen::Vector2d(1, 1));
  Eigen::MatrixXd x{{1, 2}, {3, 4}};
  const var total = sum(multiply(Eigen::Map<Eigen::MatrixXd>(x.data(), 2, 2), beta));
  x.setZero();
  total.grad();
  EXPECT_EQ(beta.adj(), Eigen::Vector2d(4, 6));
}

TEST_F(VarMatrixTest, ArithmeticHasTheRightGradientAtEverySizeAroundAPack) {
  const auto f = [](const auto& a, const auto& b, const auto& c) {
    return eval(elt_divide(exp(subtract(multiply(a, b), c)), add(2, square(multiply(a, b)))));
  };
  for (const int rows : {1, 3, 4, 9, 17}) {
    gemel::test::expect_gradient(f, Eigen::MatrixXd::Random(rows, 2).eval(),
                                 Eigen::VectorXd::Random(2).eval(), 0.3);
  }
}

TEST_F(VarMatrixTest, MatricesMustAgreeInShape) {
  EXPECT_THROW(add(Eigen::MatrixXd::Zero(2, 3), Eigen::MatrixXd::Zero(3, 2)),
               std::invalid_argument);
  EXPECT_THROW(multiply(Eigen::MatrixXd::Zero(2, 3), Eigen::VectorXd::Zero(2)),
               std::invalid_argument);
}

}  // namespace
}  // namespace stan::math
