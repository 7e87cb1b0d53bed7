#include <stan/math/names/multivariate/lkj.hpp>
#include <test/multivariate/arguments.hpp>

namespace gemel::test::lkj_cases {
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

TEST(Lkj, Covariance) {
  const MatrixXd s = some_covariance();
  const VectorXd mu = some_location();
  const VectorXd sigma = some_sizes();
  GEMEL_EXPECT_DENSITY(math::lkj_cov_lpdf(s, mu, sigma, 2.5), -5.7447924079940336);
  GEMEL_EXPECT_DENSITY(math::lkj_cov_lpdf<true>(taped(s), mu, sigma, 2.5), -5.2405424739618667);
  GEMEL_EXPECT_DENSITY(math::lkj_cov_lpdf<true>(s, taped(mu), sigma, 2.5), -2.9174036464065365);
  GEMEL_EXPECT_DENSITY(math::lkj_cov_lpdf<true>(s, mu, sigma, var(2.5)), -1.0109518609088703);
  expect_gradient(
      [&](const auto& x) {
        return math::lkj_cov_lpdf(math::cov_matrix_constrain(x, 3), mu, sigma, 2.5);
      },
      wavy(6));
}

TEST(Lkj, HugeShape) {
  GEMEL_EXPECT_DENSITY(math::lkj_corr_lpdf(MatrixXd::Identity(2, 2), 1e18),
                       std::log(1e18 / pi) / 2);
}

// Each correlation is beta(b, b) on (-1, 1), with b = eta - 1 + size / 2.
TEST(Lkj, Draws) {
  const auto cdf_for_two = [](double r) { return 0.5 + r * (3 - r * r) / 4; };
  expect_fit([](Rng& rng) { return math::lkj_corr_rng(4, 1, rng)(2, 3); }, cdf_for_two);
  expect_fit([](Rng& rng) { return math::lkj_corr_cholesky_rng(5, 0.5, rng)(3, 0); }, cdf_for_two);
  Rng rng;
  GEMEL_EXPECT_ERROR(math::lkj_corr_rng(-1, 1, rng), std::domain_error, "Size is -1");
}

}  // namespace
}  // namespace gemel::test::lkj_cases
