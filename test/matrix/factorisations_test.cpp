#include <stan/math/names/matrix/decompositions.hpp>
#include <stan/math/names/matrix/division.hpp>
#include <stan/math/names/matrix/exponential.hpp>
#include <test/support/containers.hpp>
#include <test/support/curvature.hpp>
#include <test/support/samples.hpp>

#include <cmath>

namespace gemel::test {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;
using host::MatrixOf;
using namespace stan::math;

constexpr std::pair<Index, Index> small_shapes[] = {{1, 1}, {3, 3}, {5, 2}, {2, 4}, {3, 1}, {1, 3}};
constexpr std::pair<Index, Index> all_shapes[] = {{0, 0}, {3, 0},   {0, 2},   {1, 1},  {4, 1},
                                                  {1, 4}, {33, 33}, {45, 29}, {29, 45}};

MatrixXd chained(const MatrixXd& a, const MatrixXd& b) { return multiply(a, b); }

void expect_near_matrix(const MatrixXd& got, const MatrixXd& want, double tolerance = 1e-12) {
  ASSERT_EQ(got.rows(), want.rows());
  ASSERT_EQ(got.cols(), want.cols());
  EXPECT_LE((got - want).norm(), tolerance * want.norm());
}

void expect_orthonormal(const MatrixXd& q) {
  expect_near_matrix(chained(q.transpose(), q), MatrixXd::Identity(q.cols(), q.cols()));
}

template <class X>
std::vector<ScalarOf<X>> all_entries(const X&, const auto&... results) {
  std::vector<ScalarOf<X>> entries;
  (flatten(results, entries), ...);
  return entries;
}

// The 3 x 2 matrix whose factors Stan Math was asked for.
MatrixXd signs_example() {
  return MatrixXd::NullaryExpr(3, 2, [](Index row, Index col) {
    const auto i = static_cast<double>(row);
    return std::sin(1 + 1.3 * i * i + (2.7 + 0.9 * i) * static_cast<double>(col));
  });
}

TEST(Qr, RebuildsTheMatrix) {
  for (const auto& [rows, cols] : all_shapes) {
    for (const MatrixXd& a :
         {MatrixXd(MatrixXd::Random(rows, cols)), MatrixXd(MatrixXd::Identity(rows, cols)),
          MatrixXd(MatrixXd::Zero(rows, cols))}) {
      const auto [q, r] = qr(a);
      const auto [thin_q, thin_r] = qr_thin(a);
      EXPECT_EQ(q.cols(), rows);
      expect_orthonormal(q);
      expect_near_matrix(chained(q, r), a);
      EXPECT_TRUE(r.isUpperTriangular(0) && (r.diagonal().array() >= 0).all());
      EXPECT_TRUE(thin_q == q.leftCols(std::min(rows, cols)) && thin_q == qr_thin_Q(a));
      EXPECT_TRUE(thin_r == r.topRows(std::min(rows, cols)) && thin_r == qr_thin_R(a));
      EXPECT_TRUE(q == qr_Q(a) && r == qr_R(a));
    }
  }
  expect_matrix(qr_R(MatrixXd{{3e200}, {4e200}}), MatrixXd{{5e200}, {0}});
  EXPECT_NEAR(qr_Q(signs_example())(0, 2), -0.657614884687, 1e-11);
}

TEST(Qr, HasDerivativesInEveryMode) {
  const auto f = [](const auto& a) {
    const auto [q, r] = qr(a);
    return all_entries(a, q, r, qr_thin_Q(a), qr_thin_R(a));
  };
  for (const auto& [rows, cols] : small_shapes) {
    expect_two_derivatives(f, some_matrix(rows, cols));
  }
  expect_two_derivatives(f, MatrixXd(MatrixXd::Identity(4, 2)));
}

TEST(Svd, RebuildsTheMatrix) {
  for (const auto& [rows, cols] : all_shapes) {
    const MatrixXd a = MatrixXd::Random(rows, cols);
    const auto [u, s, v] = svd(a);
    EXPECT_EQ(s.size(), std::min(rows, cols));
    EXPECT_TRUE(std::is_sorted(s.begin(), s.end(), std::greater<>()));
    expect_orthonormal(u);
    expect_orthonormal(v);
    expect_near_matrix(chained(u * s.asDiagonal(), v.transpose()), a);
    EXPECT_TRUE(u == svd_U(a) && s == singular_values(a) && v == svd_V(a));
  }
  expect_near_matrix(svd_U(signs_example()).row(0), MatrixXd{{-0.690344094295, 0.301608512663}},
                     1e-11);
}

TEST(Svd, HasDerivativesInEveryMode) {
  for (const auto& [rows, cols] : small_shapes) {
    expect_two_derivatives(
        [](const auto& a) {
          const auto [u, s, v] = svd(a);
          return all_entries(a, u, s, v, singular_values(a));
        },
        some_matrix(rows, cols));
  }
}

TEST(GeneralizedInverse, MeetsThePenroseConditions) {
  for (const auto& [rows, cols] : all_shapes) {
    for (const Index rank : {0, 2, 50}) {
      const MatrixXd a = chained(MatrixXd::Random(rows, rank), MatrixXd::Random(rank, cols));
      const MatrixXd x = generalized_inverse(a);
      expect_near_matrix(chained(a, chained(x, a)), a, 1e-11);
      expect_near_matrix(chained(x, chained(a, x)), x, 1e-11);
      expect_near_matrix(chained(a, x).transpose(), chained(a, x), 1e-11);
      expect_near_matrix(chained(x, a).transpose(), chained(x, a), 1e-11);
    }
  }
  expect_matrix(generalized_inverse(MatrixXd(MatrixXd::Ones(3, 2))),
                MatrixXd::Constant(2, 3, 1.0 / 6));
}

TEST(GeneralizedInverse, HasDerivativesAtEachRank) {
  for (const auto& [rows, cols] : small_shapes) {
    for (const Index rank : {Index{1}, std::min(rows, cols)}) {
      expect_two_derivatives(
          [](const auto& a, const auto& b) { return generalized_inverse(multiply(a, b)); },
          MatrixXd(some_matrix(rows, rank) / 3 + MatrixXd::Identity(rows, rank)),
          MatrixXd(some_matrix(rank, cols, 2) / 3 + MatrixXd::Identity(rank, cols)));
    }
  }
}

TEST(MatrixExp, MatchesClosedForms) {
  for (const double t : {0.0, 1e-9, 0.69, 0.71, 3.0, 40.0}) {
    expect_matrix(matrix_exp(MatrixXd{{0, t}, {-t, 0}}),
                  MatrixXd{{std::cos(t), std::sin(t)}, {-std::sin(t), std::cos(t)}});
    EXPECT_NEAR(matrix_exp(MatrixXd{{-t}})(0, 0) * std::exp(t), 1, 1e-13);
  }
  const MatrixXd lopsided = matrix_exp(MatrixXd{{1, 1e12}, {0, -1}});
  expect_close(flat_values(lopsided), {std::exp(1), 0, 1e12 * std::sinh(1), std::exp(-1)}, 1e-12);
  expect_matrix(matrix_exp(MatrixXd{{0, 1e300}, {0, 0}}), MatrixXd{{1, 1e300}, {0, 1}});
  expect_matrix(matrix_exp(MatrixXd{{-1e308, -1e308}, {0, -1e308}}), MatrixXd::Zero(2, 2));
  expect_matrix(matrix_exp(MatrixXd()), MatrixXd());

  const MatrixXd a = MatrixXd::Random(30, 30);
  const MatrixXd b = MatrixXd::Random(30, 2);
  expect_near_matrix(scale_matrix_exp_multiply(-1, a, matrix_exp_multiply(a, b)), b, 1e-12);
}

TEST(MatrixExp, HasDerivativesInEveryMode) {
  for (const double t : {0.0, 0.1, 1.1}) {
    expect_two_derivatives([](const auto& scale, const auto& a,
                              const auto& b) { return scale_matrix_exp_multiply(scale, a, b); },
                           t, some_matrix(3, 3), some_matrix(3, 2));
  }
}

TEST(MatrixPower, IsARepeatedProduct) {
  const MatrixXd a = some_matrix(3, 3) / 3;
  MatrixXd power = MatrixXd::Identity(3, 3);
  for (int n = 0; n < 8; ++n, power = chained(power, a)) {
    expect_matrix(matrix_power(a, n), power);
    expect_gradient([n](const auto& x) { return matrix_power(x, n); }, a);
  }
  expect_matrix(matrix_power(MatrixXd{{1, 1}, {0, 1}}, 2147483647),
                MatrixXd{{1, 2147483647}, {0, 1}});
}

TEST(Determinant, HasDerivativesAtASingularMatrix) {
  for (const MatrixXd& a :
       {MatrixXd{{1, 2}, {2, 4}}, MatrixXd{{0, 0}, {0, 0}},
        MatrixXd{{1, 2, 3}, {4, 5, 6}, {7, 8, 9}}, MatrixXd{{1, 1, 1}, {1, 1, 1}, {1, 1, 1}}}) {
    expect_two_derivatives([](const auto& x) { return determinant(x); }, a);
  }
}

// Most eigenvalues of this kernel matrix agree to rounding, so their vectors are arbitrary. The
// quadratic form in its inverse does not depend on them.
TEST(Spectrum, GivesTheGradientWhereEigenvaluesCluster) {
  constexpr Index size = 30;
  const VectorXd x = VectorXd::LinSpaced(size, -2, 2);
  const auto form = [&]<class S>(const S& rate) {
    MatrixOf<S> k(size, size);
    for (Index i = 0; i < k.size(); ++i) {
      const double gap = x[i % size] - x[i / size];
      k(i) = elementwise<Exp>("exp", -rate * gap * gap) + (gap == 0 ? 1e-5 : 0);
    }
    const auto [vectors, values] = eigendecompose_sym(k);
    S total = 0.0;
    for (Index j = 0; j < size; ++j) {
      const S along = vectors.col(j).cwiseProduct(wavy(size)).sum();
      total += along * along / (values[j] + 0.5);
    }
    return total;
  };
  expect_jacobian(flat_function<double>(form, 0.3), flat_function<var>(form, 0.3), {0.3});
}

TEST(MatrixFunctions, RefuseBadInput) {
  const MatrixXd broken{{1, 2}, {inf, 4}};
  const MatrixXd oblong = some_matrix(2, 3);
  GEMEL_EXPECT_ERROR(qr_Q(broken), std::domain_error, "qr_Q: Matrix[2, 1] is inf");
  GEMEL_EXPECT_ERROR(svd(broken), std::domain_error, "svd: Matrix[2, 1] is inf");
  GEMEL_EXPECT_ERROR(generalized_inverse(broken), std::domain_error, "Matrix[2, 1] is inf");
  GEMEL_EXPECT_ERROR(matrix_exp(broken), std::domain_error, "Matrix[2, 1] is inf");
  GEMEL_EXPECT_ERROR(matrix_power(broken, 1), std::domain_error, "Matrix[2, 1] is inf");
  GEMEL_EXPECT_ERROR(matrix_power(MatrixXd(), -1), std::domain_error, "Exponent is -1");
  GEMEL_EXPECT_ERROR(matrix_exp(oblong), std::invalid_argument, "must be square");
  GEMEL_EXPECT_ERROR(matrix_power(oblong, 0), std::invalid_argument, "must be square");
  EXPECT_THROW(matrix_exp_multiply(MatrixXd(), oblong), std::invalid_argument);
}

}  // namespace
}  // namespace gemel::test
