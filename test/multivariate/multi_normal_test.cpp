#include <stan/math/names/multivariate/multi_normal.hpp>
#include <test/multivariate/arguments.hpp>

namespace gemel::test::multi_normal_cases {
namespace {

const std::vector<VectorXd> y = some_points();
const VectorXd mu = some_location();
const MatrixXd sigma = some_covariance();
const MatrixXd l = some_factor();

TEST(MultiNormal, Values) {
  GEMEL_EXPECT_DENSITY(math::multi_normal_lpdf(y, mu, sigma), -10.99071354839484);
  GEMEL_EXPECT_DENSITY(math::multi_normal_lpdf(mu.transpose(), y, sigma), -10.99071354839484);
  GEMEL_EXPECT_DENSITY(math::multi_normal_lpdf<true>(taped(y), mu, sigma), -2.7454025228456205);
  GEMEL_EXPECT_DENSITY(math::multi_normal_lpdf<true>(y, mu, taped(sigma)), -5.4770823491668033);
  GEMEL_EXPECT_DENSITY(math::multi_normal_lpdf<true>(y, mu, sigma), 0);
  GEMEL_EXPECT_DENSITY(math::multi_normal_cholesky_lpdf(y, mu, l), -10.99071354839484);
  GEMEL_EXPECT_DENSITY(math::multi_normal_cholesky_lpdf<true>(y, taped(mu), l),
                       -2.7454025228456205);
  GEMEL_EXPECT_DENSITY(math::multi_normal_prec_lpdf(y, mu, sigma), -25.296401703155649);
  GEMEL_EXPECT_DENSITY(math::multi_normal_prec_lpdf<true>(taped(y), mu, sigma),
                       -22.514450330248795);
}

TEST(MultiNormal, Derivatives) {
  expect_two_derivatives(
      [](const auto& points, const auto& location, const auto& x) {
        const auto covariance = math::cov_matrix_constrain(x, 3);
        return std::vector{math::multi_normal_lpdf(points, location, covariance),
                           math::multi_normal_prec_lpdf(points, location, covariance)};
      },
      std::vector{y[0], y[1], mu, mu, y[0]}, mu, wavy(6));
  expect_gradient(
      [](const auto& x) {
        return math::multi_normal_cholesky_lpdf(wavy(9), VectorXd::Zero(9),
                                                math::cholesky_factor_constrain(x, 9, 9));
      },
      VectorXd(0.3 * wavy(45)));
  expect_gradient([](const auto& point) { return math::multi_normal_lpdf(point, mu, sigma); },
                  y[0]);
}

TEST(MultiNormal, EmptyAndInfinite) {
  GEMEL_EXPECT_DENSITY(math::multi_normal_lpdf(std::vector<VectorXd>{}, mu, sigma), 0);
  GEMEL_EXPECT_DENSITY(math::multi_normal_lpdf(wavy(0), wavy(0), wavy(0, 0)), 0);
  const VectorXd far = vector_of({inf, -inf, inf});
  GEMEL_EXPECT_DENSITY(math::multi_normal_prec_lpdf(far, mu, sigma), -inf);
  const math::nested_rev_autodiff scope;
  const auto location = taped(mu);
  const var total = math::multi_normal_lpdf<true>(far, location, sigma);
  total.grad();
  expect_close({total.val(), location[0].adj()}, {-inf, 0});
}

TEST(MultiNormal, Errors) {
  GEMEL_EXPECT_ERROR(math::multi_normal_lpdf(y, wavy(2), sigma), std::invalid_argument,
                     "Location parameter (2)");
  GEMEL_EXPECT_ERROR(math::multi_normal_lpdf(std::vector{mu, wavy(4)}, mu, sigma),
                     std::invalid_argument, "Random variable (4)");
  GEMEL_EXPECT_ERROR(math::multi_normal_lpdf(y, std::vector{mu}, sigma), std::invalid_argument,
                     "size");
  GEMEL_EXPECT_ERROR(math::multi_normal_lpdf(std::vector{mu, vector_of({0, 0, nan})}, mu, sigma),
                     std::domain_error, "Random variable[2][3]");
  GEMEL_EXPECT_ERROR(math::multi_normal_lpdf(y, vector_of({0, inf, 0}), sigma), std::domain_error,
                     "Location parameter[2]");
  GEMEL_EXPECT_ERROR(math::multi_normal_lpdf(y, mu, MatrixXd(-sigma)), std::domain_error,
                     "positive definite");
  GEMEL_EXPECT_ERROR(math::multi_normal_cholesky_lpdf(y, mu, sigma), std::domain_error,
                     "lower triangular");
  GEMEL_EXPECT_ERROR(math::multi_normal_cholesky_lpdf(y, mu, MatrixXd(-l)), std::domain_error,
                     "positive");
}

TEST(MultiNormal, Draws) {
  const VectorXd a = wavy(3);
  const auto cdf = [&](double x) {
    return standard_normal_cdf((x - a.dot(mu)) / std::sqrt(a.dot(sigma * a)));
  };
  expect_fit([&](Rng& rng) { return a.dot(math::multi_normal_rng(mu, sigma, rng)); }, cdf);
  const std::vector<Eigen::RowVectorXd> rows{a.transpose(), mu.transpose()};
  expect_fit([&](Rng& rng) { return a.dot(math::multi_normal_cholesky_rng(rows, l, rng)[1]); },
             cdf);
}

}  // namespace
}  // namespace gemel::test::multi_normal_cases
