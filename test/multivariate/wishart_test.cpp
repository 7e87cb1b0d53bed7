#include <stan/math/names/multivariate/wishart.hpp>
#include <test/multivariate/arguments.hpp>

namespace gemel::test::wishart_cases {
namespace {

const MatrixXd l_w = math::cholesky_factor_constrain(wavy(7).tail(6), 3, 3);
const MatrixXd w = l_w * l_w.transpose();
const MatrixXd l_s = some_factor();
const MatrixXd s = some_covariance();

TEST(Wishart, Values) {
  GEMEL_EXPECT_DENSITY(math::wishart_lpdf(w, 4.5, s), -18.470260833786053);
  GEMEL_EXPECT_DENSITY(math::wishart_lpdf<true>(taped(w), 4.5, s), -5.9859441695595645);
  GEMEL_EXPECT_DENSITY(math::wishart_lpdf<true>(w, taped(4.5), s), -12.404416380092089);
  GEMEL_EXPECT_DENSITY(math::wishart_lpdf<true>(w, 4.5, taped(s)), -12.212124062916629);
  GEMEL_EXPECT_DENSITY(math::inv_wishart_lpdf(w, 4.5, s), -26.383161509281752);
  GEMEL_EXPECT_DENSITY(math::inv_wishart_lpdf<true>(taped(w), 4.5, s), -26.191404063500588);
  GEMEL_EXPECT_DENSITY(math::inv_wishart_lpdf<true>(w, taped(4.5), s), -1.550062276066007);
  GEMEL_EXPECT_DENSITY(math::inv_wishart_lpdf<true>(w, 4.5, taped(s)), -24.723867923057554);
  GEMEL_EXPECT_DENSITY(math::wishart_cholesky_lpdf(l_w, 4.5, l_s), -16.134098066593161);
  GEMEL_EXPECT_DENSITY(math::wishart_cholesky_lpdf<true>(taped(l_w), 4.5, l_s), -11.87550255326917);
  GEMEL_EXPECT_DENSITY(math::wishart_cholesky_lpdf<true>(l_w, taped(4.5), l_s),
                       -16.134098066593161);
  GEMEL_EXPECT_DENSITY(math::wishart_cholesky_lpdf<true>(l_w, 4.5, taped(l_s)), -11.87550255326917);
  GEMEL_EXPECT_DENSITY(math::inv_wishart_cholesky_lpdf(l_w, 4.5, l_s), -24.04699874208886);
  GEMEL_EXPECT_DENSITY(math::inv_wishart_cholesky_lpdf<true>(taped(l_w), 4.5, l_s),
                       -19.788403228764864);
  GEMEL_EXPECT_DENSITY(math::inv_wishart_cholesky_lpdf<true>(l_w, taped(4.5), l_s),
                       -24.046998742088856);
  GEMEL_EXPECT_DENSITY(math::inv_wishart_cholesky_lpdf<true>(l_w, 4.5, taped(l_s)),
                       -19.788403228764864);
}

TEST(Wishart, Derivatives) {
  expect_two_derivatives(
      [](const auto& x, const auto& nu, const auto& z) {
        return std::vector{
            math::wishart_lpdf(math::cov_matrix_constrain(x, 3), nu,
                               math::cov_matrix_constrain(z, 3)),
            math::inv_wishart_cholesky_lpdf(math::cholesky_factor_constrain(x, 3, 3), nu,
                                            math::cholesky_factor_constrain(z, 3, 3))};
      },
      VectorXd(-0.5 * wavy(6)), 4.5, wavy(6));
}

TEST(Wishart, Errors) {
  GEMEL_EXPECT_ERROR(math::wishart_lpdf(w, 2.0, s), std::domain_error, "greater than 2");
  GEMEL_EXPECT_ERROR(math::wishart_lpdf(w, 4.5, MatrixXd(s.topLeftCorner(2, 2))),
                     std::invalid_argument, "size");
  GEMEL_EXPECT_ERROR(math::inv_wishart_lpdf(MatrixXd(-w), 4.5, s), std::domain_error,
                     "Random variable is not positive definite");
  GEMEL_EXPECT_ERROR(math::wishart_lpdf(w, 4.5, MatrixXd(-s).cast<var>().eval()), std::domain_error,
                     "Scale parameter is not positive definite");
}

// For any vector a, a' W a / a' S a is chi-square with nu degrees of freedom.
TEST(Wishart, Draws) {
  const VectorXd a = wavy(3);
  const auto ratio = [&](const MatrixXd& draw, const MatrixXd& scale) {
    return a.dot(draw * a) / a.dot(scale * a);
  };
  const auto squared = [](const MatrixXd& l) -> MatrixXd {
    EXPECT_TRUE(l.isLowerTriangular(0) && l.diagonal().minCoeff() > 0);
    return l * l.transpose();
  };
  const auto cdf_for_four = [](double x) { return 1 - std::exp(-x / 2) * (1 + x / 2); };
  const MatrixXd precision = s.inverse();
  expect_fit([&](Rng& rng) { return ratio(math::wishart_rng(4, s, rng), s); }, cdf_for_four);
  expect_fit([&](Rng& rng) { return ratio(squared(math::wishart_cholesky_rng(4, l_s, rng)), s); },
             cdf_for_four);
  expect_fit([&](Rng& rng) { return ratio(math::inv_wishart_rng(4, s, rng).inverse(), precision); },
             cdf_for_four);
  expect_fit(
      [&](Rng& rng) {
        return ratio(squared(math::inv_wishart_cholesky_rng(4, l_s, rng)).inverse(), precision);
      },
      cdf_for_four);
}

}  // namespace
}  // namespace gemel::test::wishart_cases
