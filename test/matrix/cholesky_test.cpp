#include <stan/math/names/functions/operators.hpp>
#include <stan/math/names/matrix/combine.hpp>
#include <stan/math/names/matrix/covariance.hpp>
#include <stan/math/names/matrix/decompositions.hpp>
#include <test/support/errors.hpp>
#include <test/support/gradient.hpp>

#include <cmath>

namespace gemel::test {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;
using stan::math::add_diag;
using stan::math::cholesky_decompose;
using stan::math::gp_exp_quad_cov;
using Vars = stan::math::var_value<MatrixXd>;

// Loops, since Eigen's own product would double this suite's compile time.
MatrixXd times(const MatrixXd& a, const MatrixXd& b) { return a.lazyProduct(b); }

MatrixXd positive_definite(Index size) {
  const MatrixXd root = MatrixXd::Random(size, size);
  return times(root, root.transpose()) + MatrixXd::Identity(size, size);
}

double distance(const MatrixXd& a, const MatrixXd& b) { return (a - b).norm() / (1 + b.norm()); }

TEST(Product, MatchesLoopsWithItsAdjointsAtEveryShape) {
  for (const Index rows : {0, 1, 2, 4, 7, 31, 150}) {
    for (const Index depth : {0, 1, 3, 5, 180}) {
      for (const Index cols : {0, 1, 3, 9, 170}) {
        const stan::math::nested_rev_autodiff scope;
        const Vars a = MatrixXd::Random(rows, depth).eval();
        const Vars b = MatrixXd::Random(depth, cols).eval();
        const Vars c = stan::math::multiply(a, b);
        c.adj().setRandom();
        tape.sweep();
        EXPECT_LT(distance(c.val(), times(a.val(), b.val())), 1e-14);
        EXPECT_LT(distance(a.adj(), times(c.adj(), b.val().transpose())), 1e-14);
        EXPECT_LT(distance(b.adj(), times(a.val().transpose(), c.adj())), 1e-14);
      }
    }
  }
}

TEST(Triangular, SolvesWithoutReadingTheOtherTriangle) {
  for (const Index size : {1, 3, 5, 19, 150}) {
    for (const Index cols : {1, 3, 4, 21}) {
      const MatrixXd l = cholesky_decompose(positive_definite(size));
      MatrixXd stored = l;
      stored.triangularView<Eigen::StrictlyUpper>().setConstant(nan);
      const MatrixXd b = MatrixXd::Random(size, cols);
      MatrixXd x = b;
      host::solve_lower(span_of(stored), x.data(), cols);
      EXPECT_LT(distance(times(l, x), b), 1e-13);
      x = b;
      host::solve_lower_transposed(span_of(stored), x.data(), cols);
      EXPECT_LT(distance(times(l.transpose(), x), b), 1e-13);
    }
  }
}

TEST(Cholesky, FactorAndAdjointHoldAtEverySize) {
  for (const Index size : {0, 1, 2, 8, 9, 17, 50, 301}) {
    const stan::math::nested_rev_autodiff scope;
    const Vars a = positive_definite(size);
    const Vars l = cholesky_decompose(a);
    EXPECT_TRUE(l.val().isLowerTriangular(0));
    EXPECT_LT(distance(times(l.val(), l.val().transpose()), a.val()), 1e-15);
    // The adjoint of a = l l' must undo that of the factor.
    l.adj().setRandom();
    tape.sweep();
    EXPECT_TRUE(a.adj().isLowerTriangular(0));
    const MatrixXd back = times(a.adj() + a.adj().transpose(), l.val());
    EXPECT_LT(distance(back.triangularView<Eigen::Lower>(), l.adj().triangularView<Eigen::Lower>()),
              1e-12);
  }
}

TEST(Cholesky, HasDerivativesInEveryMode) {
  const auto f = [](const auto& x, const auto& sigma, const auto& scale, const auto& noise) {
    return cholesky_decompose(add_diag(gp_exp_quad_cov(x, sigma, scale), noise));
  };
  expect_gradient(f, std::vector{0.1, 0.9, -1.3, 2.0, 0.4}, 1.3, 0.8, VectorXd::Constant(5, 0.3));

  // For x constant, l(1, 1) is sqrt(noise (2 + noise) / (1 + noise)).
  const stan::math::nested_rev_autodiff scope;
  const var noise = 1;
  const Dual<var> entry = f(std::vector{0.0, 0.0}, 1, 1, Dual<var>(noise, 1))(1, 1);
  entry.d_.grad();
  EXPECT_NEAR(entry.d_.val(), 0.625 / std::sqrt(1.5), 1e-15);
  EXPECT_NEAR(noise.adj(), -0.125 / std::sqrt(1.5) - 0.390625 / std::pow(1.5, 1.5), 1e-15);
}

TEST(Cholesky, NamesWhatIsWrong) {
  const auto error = [](double a, double b, double c, double d) {
    return message_of([&] { cholesky_decompose(MatrixXd{{a, b}, {c, d}}); });
  };
  EXPECT_THROW(cholesky_decompose(MatrixXd::Ones(2, 3)), std::invalid_argument);
  EXPECT_EQ(error(1, 2, 2, 1), "cholesky_decompose: Matrix is not positive definite!");
  EXPECT_EQ(error(1, 1, 1, 1), "cholesky_decompose: Matrix is not positive definite!");
  EXPECT_EQ(error(1, nan, 0, 1), "cholesky_decompose: Matrix[1, 2] is nan, but must be finite!");
  EXPECT_EQ(error(1, 0, 0, inf), "cholesky_decompose: Matrix[2, 2] is inf, but must be finite!");
  EXPECT_EQ(error(9, 1, 2, 9),
            "cholesky_decompose: Matrix[2, 1] is 2, but must be equal to its mirror image, 1!");
}

TEST(AddDiag, TakesAScalarOrAVectorForAnyShape) {
  const MatrixXd a{{1, 2, 3}, {4, 5, 6}};
  EXPECT_EQ(add_diag(a, 10), (MatrixXd{{11, 2, 3}, {4, 15, 6}}));
  EXPECT_EQ(add_diag(a, Eigen::RowVectorXd{{10, 20}}), (MatrixXd{{11, 2, 3}, {4, 25, 6}}));
  EXPECT_THROW(add_diag(a, VectorXd::Ones(3)), std::invalid_argument);
  const auto f = [](const auto& m, const auto& d) { return add_diag(m, d); };
  expect_gradient(f, a, 0.5);
  expect_gradient<false>(f, MatrixXd::Ones(7, 6), VectorXd::Ones(6));
}

}  // namespace
}  // namespace gemel::test
