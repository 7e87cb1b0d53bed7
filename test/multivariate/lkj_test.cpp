#include <stan/math/names/multivariate/lkj.hpp>
#include <test/multivariate/arguments.hpp>

namespace gemel::test {
namespace {

TEST(Lkj, Values) {
  const MatrixXd l = math::cholesky_corr_constrain(wavy(3), 3);
  const MatrixXd r = l * l.transpose();
  GEMEL_EXPECT_DENSITY(math::lkj_corr_cholesky_lpdf(l, 2.5), -1.8645572788023144);
  GEMEL_EXPECT_DENSITY(math::lkj_corr_cholesky_lpdf<true>(taped(l), 2.5), -1.5715796036894982);
  GEMEL_EXPECT_DENSITY(math::lkj_corr_cholesky_lpdf<true>(l, var(2.5)), -1.8645572788023144);
  GEMEL_EXPECT_DENSITY(math::lkj_corr_cholesky_lpdf<true>(taped(l), 1), -0.31876378317886112);
  GEMEL_EXPECT_DENSITY(math::lkj_corr_cholesky_lpdf<true>(l, 2.5), 0);
  GEMEL_EXPECT_DENSITY(math::lkj_corr_lpdf(r, 2.5), -1.5457934956234538);
  GEMEL_EXPECT_DENSITY(math::lkj_corr_lpdf<true>(taped(r), 2.5), -1.2528158205106377);
  GEMEL_EXPECT_DENSITY(math::lkj_corr_lpdf(MatrixXd::Identity(6, 6), 1), -3.4376539455327513);
  GEMEL_EXPECT_DENSITY(math::lkj_corr_lpdf(MatrixXd::Identity(1, 1), 3), 0);
  GEMEL_EXPECT_DENSITY(math::lkj_corr_cholesky_lpdf(wavy(0, 0), 2.5), 0);
}

TEST(Lkj, Derivatives) {
  expect_two_derivatives(
      [](const auto& x, const auto& eta) {
        return std::vector{math::lkj_corr_cholesky_lpdf(math::cholesky_corr_constrain(x, 4), eta),
                           math::lkj_corr_lpdf(math::corr_matrix_constrain(x, 4), eta)};
      },
      wavy(6), 1.0);
}

TEST(Lkj, Errors) {
  const MatrixXd l = math::cholesky_corr_constrain(wavy(3), 3);
  GEMEL_EXPECT_ERROR(math::lkj_corr_cholesky_lpdf<true>(l, 0.0), std::domain_error, "Shape");
  GEMEL_EXPECT_ERROR(math::lkj_corr_cholesky_lpdf(some_covariance(), 2.0), std::domain_error,
                     "lower triangular");
  GEMEL_EXPECT_ERROR(math::lkj_corr_cholesky_lpdf(wavy(3, 2), 2.0), std::invalid_argument,
                     "square");
  GEMEL_EXPECT_ERROR(math::lkj_corr_lpdf(some_covariance(), 2.0), std::domain_error, "must be 1");
}

}  // namespace
}  // namespace gemel::test
