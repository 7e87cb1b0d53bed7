#include <stan/math/names/matrix/decompositions.hpp>
#include <stan/math/names/matrix/division.hpp>
#include <test/support/gradient.hpp>

#include <cmath>

namespace gemel::test {
namespace {

using Eigen::MatrixXd;
using Eigen::RowVectorXd;
using Eigen::VectorXd;
using namespace stan::math;
using Vars = var_value<MatrixXd>;

MatrixXd product_of(const MatrixXd& a, const MatrixXd& b) { return host::matrix_product(a, b); }

double relative_gap(const MatrixXd& a, const MatrixXd& b) {
  return (a - b).norm() / (1 + b.norm());
}

// x x', so that finite differences keep the argument symmetric.
template <class X>
auto gram(const X& x) {
  host::MatrixOf<ScalarOf<X>> plain(x.rows(), x.cols());
  for (Index i = 0; i < x.size(); ++i) {
    plain(i) = x.coeff(i);
  }
  return host::product("gram", x, host::MatrixOf<ScalarOf<X>>(plain.transpose()));
}

// Its first pivot is not on the diagonal.
MatrixXd general() { return MatrixXd{{0.1, 2, -1}, {3, 0.7, 0.4}, {-1, 0.5, 2.5}}; }

TEST(Division, UndoesTheProductAtEverySize) {
  for (const Index size : {0, 1, 3, 6, 23, 150}) {
    const MatrixXd a = MatrixXd::Random(size, size);
    const MatrixXd spd = gram(a) + MatrixXd::Identity(size, size);
    const MatrixXd l = cholesky_decompose(spd);
    const MatrixXd noise = a.triangularView<Eigen::StrictlyUpper>();
    const MatrixXd identity = MatrixXd::Identity(size, size);
    for (const Index count : {0, 1, 2, 9}) {
      const MatrixXd b = MatrixXd::Random(size, count);
      const MatrixXd c = b.transpose();
      EXPECT_LT(relative_gap(product_of(a, mdivide_left(a, b)), b), 1e-11);
      EXPECT_LT(relative_gap(product_of(mdivide_right(c, a), a), c), 1e-11);
      EXPECT_LT(relative_gap(product_of(spd, mdivide_left_spd(spd, b)), b), 1e-13);
      EXPECT_LT(relative_gap(product_of(mdivide_right_spd(c, spd), spd), c), 1e-13);
      EXPECT_LT(relative_gap(product_of(l, mdivide_left_tri_low(l + noise, b)), b), 1e-13);
      EXPECT_LT(relative_gap(product_of(mdivide_right_tri_low(c, l + noise), l), c), 1e-13);
    }
    EXPECT_LT(relative_gap(product_of(inverse(a), a), identity), 1e-11);
    EXPECT_LT(relative_gap(product_of(inverse_spd(spd), spd), identity), 1e-13);
    EXPECT_EQ(inverse_spd(spd), inverse_spd(spd).transpose());
    EXPECT_EQ(chol2inv(l), inverse_spd(spd));
    EXPECT_NEAR(log_determinant(spd), log_determinant_spd(spd), 1e-11);
  }
}

TEST(Division, HasDerivativesInEveryMode) {
  using host::DivisorSide;
  using host::MatrixForm;
  const MatrixXd b = MatrixXd::Random(3, 3);
  for (const auto form : {MatrixForm::general, MatrixForm::lower, MatrixForm::positive_definite}) {
    for (const auto side : {DivisorSide::left, DivisorSide::right}) {
      const auto f = [&](const auto& x, const auto& y) {
        const Bare<decltype(x)> square = gram(x);
        return host::divide_by("f", form, side, form == MatrixForm::general ? x : square, y);
      };
      expect_gradient(f, general(), b);
    }
  }
  expect_gradient([&](const auto& y) { return mdivide_left_tri_low(general(), y); },
                  VectorXd{{1, 2, 3}});
  expect_gradient([](const auto& x) { return mdivide_right(RowVectorXd{{1, 2, 3}}, x); },
                  general());
}

TEST(Inverse, HasDerivativesInEveryMode) {
  expect_gradient([](const auto& x) { return inverse(x); }, general());
  expect_gradient([](const auto& x) { return inverse_spd(gram(x)); }, general());
  expect_gradient([](const auto& x) { return chol2inv(cholesky_decompose(gram(x))); }, general());
}

TEST(Determinant, HasItsSignRangeAndDerivatives) {
  EXPECT_NEAR(determinant(general()), -17.845, 1e-14);
  EXPECT_NEAR(log_determinant(general()), std::log(17.845), 1e-15);
  EXPECT_EQ(determinant(MatrixXd()), 1);
  EXPECT_DOUBLE_EQ(determinant(MatrixXd(VectorXd{{1e200, 1e200, 1e-300}}.asDiagonal())), 1e100);
  EXPECT_TRUE(std::isnan(determinant(MatrixXd{{0, 1}, {nan, 1}})));
  EXPECT_EQ(log_determinant(MatrixXd::Ones(2, 2)), -inf);
  expect_gradient(
      [](const auto& x) {
        return std::vector{determinant(x), log_determinant(x), log_determinant_spd(gram(x))};
      },
      general());
}

TEST(Determinant, OfASingularMatrixHasItsCofactorsAsGradient) {
  const nested_rev_autodiff scope;
  const Vars a = MatrixXd{{1, 2}, {2, 4}};
  const var result = determinant(a);
  result.grad();
  EXPECT_EQ(result.val(), 0);
  EXPECT_LT(relative_gap(a.adj(), MatrixXd{{4, -2}, {-2, 1}}), 1e-15);
}

TEST(Determinant, OutOfRangeKeepsItsGradient) {
  for (const double size : {1e-170, 1e170}) {
    const nested_rev_autodiff scope;
    const Vars a = MatrixXd{{size, 0}, {0, size}};
    determinant(a).grad();
    EXPECT_LT(relative_gap(a.adj() / size, MatrixXd::Identity(2, 2)), 1e-15);
  }
}

TEST(Division, RefusesWhatItCannotDivideBy) {
  EXPECT_THROW(mdivide_left(MatrixXd::Ones(2, 3), VectorXd::Ones(2)), std::invalid_argument);
  EXPECT_THROW(mdivide_left(general(), VectorXd::Ones(2)), std::invalid_argument);
  EXPECT_THROW(mdivide_right(MatrixXd::Ones(3, 2), general()), std::invalid_argument);
  EXPECT_THROW(determinant(MatrixXd::Ones(2, 3)), std::invalid_argument);
  EXPECT_THROW(inverse_spd(general()), std::domain_error);
  EXPECT_THROW(log_determinant_spd(MatrixXd{{1, 2}, {2, 1}}), std::domain_error);
  EXPECT_THROW(chol2inv(general()), std::domain_error);
}

TEST(Spectrum, RebuildsTheMatrix) {
  for (const Index size : {0, 1, 2, 30, 30}) {
    const MatrixXd a = gram(MatrixXd::Random(size, size).eval()) - MatrixXd::Identity(size, size);
    const VectorXd alone = eigenvalues_sym(a);
    const auto [vectors, values] = eigendecompose_sym(a);
    EXPECT_TRUE(std::is_sorted(values.begin(), values.end()));
    EXPECT_LT(relative_gap(product_of(vectors * values.asDiagonal(), vectors.transpose()), a),
              1e-13);
    EXPECT_EQ(alone, values);
    EXPECT_EQ(eigenvalues_sym(a), values);
    EXPECT_EQ(eigenvectors_sym(a), vectors);
  }
  EXPECT_THROW(eigenvalues_sym(general()), std::domain_error);
  EXPECT_THROW(eigenvectors_sym(MatrixXd::Constant(2, 2, nan)), std::domain_error);
  EXPECT_THROW(eigenvalues_sym(MatrixXd::Ones(2, 3)), std::invalid_argument);
}

TEST(Spectrum, HasDerivativesInEveryMode) {
  expect_gradient([](const auto& x) { return eigenvalues_sym(gram(x)); }, general());
  expect_gradient([](const auto& x) { return eigenvectors_sym(gram(x)); }, general());
  expect_gradient([](const auto& x) { return std::get<1>(eigendecompose_sym(gram(x))); },
                  general());
}

// For a = (t 1; 1 2) at t = 2, the determinant is 2 t - 1, and the larger eigenvalue is
// 1 + t / 2 + sqrt(1 + (t / 2 - 1)^2).
TEST(MatrixFunctions, HaveSecondDerivatives) {
  const auto second = [](const auto& f) {
    const nested_rev_autodiff scope;
    const var t = 2;
    host::MatrixOf<Dual<var>> a = MatrixXd{{2, 1}, {1, 2}}.cast<Dual<var>>();
    a(0, 0) = {t, 1};
    f(a).d_.grad();
    return t.adj();
  };
  EXPECT_NEAR(second([](const auto& a) { return log_determinant(a); }), -4.0 / 9, 1e-15);
  EXPECT_NEAR(second([](const auto& a) { return inverse_spd(a)(0, 0); }), 16.0 / 27, 1e-15);
  EXPECT_NEAR(second([](const auto& a) { return eigenvalues_sym(a)(1); }), 0.25, 1e-15);
}

}  // namespace
}  // namespace gemel::test
