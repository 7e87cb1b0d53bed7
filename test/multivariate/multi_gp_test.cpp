#include <stan/math/names/multivariate/multi_gp.hpp>
#include <test/multivariate/arguments.hpp>

namespace gemel::test::multi_gp_cases {
namespace {

const MatrixXd y = wavy(2, 3);
const MatrixXd sigma = some_covariance();
const VectorXd w = some_sizes().head(2);

TEST(MultiGp, Values) {
  GEMEL_EXPECT_DENSITY(math::multi_gp_lpdf(y, sigma, w), -8.8330109079238426);
  GEMEL_EXPECT_DENSITY(math::multi_gp_cholesky_lpdf(y, some_factor(), w), -8.8330109079238426);
  GEMEL_EXPECT_DENSITY(math::multi_gp_lpdf<true>(taped(y), sigma, w), -1.3237315180520364);
  GEMEL_EXPECT_DENSITY(math::multi_gp_lpdf<true>(y, taped(sigma), w), -4.0554113443732192);
  GEMEL_EXPECT_DENSITY(math::multi_gp_lpdf<true>(y, sigma, taped(w)), -0.58769988237462134);
}

TEST(MultiGp, Derivatives) {
  expect_gradient(
      [](const auto& rows, const auto& x, const auto& scales) {
        return math::multi_gp_lpdf(rows, math::cov_matrix_constrain(x, 3), scales);
      },
      y, wavy(6), w);
}

TEST(MultiGp, Errors) {
  GEMEL_EXPECT_ERROR(math::multi_gp_lpdf(wavy(2, 2), sigma, w), std::invalid_argument, "Columns");
  GEMEL_EXPECT_ERROR(math::multi_gp_lpdf(y, sigma, some_sizes()), std::invalid_argument, "Rows");
  GEMEL_EXPECT_ERROR(math::multi_gp_lpdf(y, sigma, wavy(2)), std::domain_error, "scales[2]");
}

}  // namespace
}  // namespace gemel::test::multi_gp_cases
