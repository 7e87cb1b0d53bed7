#include <stan/math/names/multivariate/multi_student_t.hpp>
#include <test/multivariate/arguments.hpp>

namespace gemel::test::multi_student_t_cases {
namespace {

const std::vector<VectorXd> y = some_points();
const VectorXd mu = some_location();
const MatrixXd sigma = some_covariance();

TEST(MultiStudentT, Values) {
  GEMEL_EXPECT_DENSITY(math::multi_student_t_lpdf(y, 3.5, mu, sigma), -11.258472443670257);
  GEMEL_EXPECT_DENSITY(math::multi_student_t_cholesky_lpdf(y, 3.5, mu, some_factor()),
                       -11.258472443670257);
  GEMEL_EXPECT_DENSITY(math::multi_student_t_lpdf<true>(y, 3.5, taped(mu), sigma),
                       -3.3747201585731905);
  GEMEL_EXPECT_DENSITY(math::multi_student_t_lpdf<true>(y, var(3.5), mu, sigma),
                       -5.0926029598008729);
  GEMEL_EXPECT_DENSITY(math::multi_student_t_lpdf<true>(y, 3.5, mu, taped(sigma)),
                       -6.1063999848943737);
}

TEST(MultiStudentT, Limits) {
  const double normal = -10.99071354839484;
  GEMEL_EXPECT_DENSITY(math::multi_student_t_lpdf(y, 1e18, mu, sigma), normal);
  GEMEL_EXPECT_DENSITY(math::multi_student_t_lpdf(vector_of({inf, 0, 0}), 3.5, mu, sigma), -inf);
  GEMEL_EXPECT_ERROR(math::multi_student_t_lpdf(y, inf, mu, sigma), std::domain_error, "Degrees");
  GEMEL_EXPECT_ERROR(math::multi_student_t_lpdf(std::vector<VectorXd>{}, 0.0, mu, sigma),
                     std::domain_error, "Degrees");
}

TEST(MultiStudentT, Derivatives) {
  expect_two_derivatives(
      [](const auto& points, const auto& nu, const auto& location, const auto& x) {
        return math::multi_student_t_cholesky_lpdf(points, nu, location,
                                                   math::cholesky_factor_constrain(x, 3, 3));
      },
      y, 3.5, mu, wavy(6));
}

TEST(MultiStudentT, Draws) {
  const VectorXd a = wavy(3);
  const auto cdf_for_two = [&](double x) {
    const double t = (x - a.dot(mu)) / std::sqrt(a.dot(sigma * a));
    return 0.5 + 0.5 * t / std::sqrt(2 + t * t);
  };
  const MatrixXd l = some_factor();
  expect_fit([&](Rng& rng) { return a.dot(math::multi_student_t_rng(2, mu, sigma, rng)); },
             cdf_for_two);
  expect_fit(
      [&](Rng& rng) {
        return a.dot(math::multi_student_t_cholesky_rng(2, std::vector{a, mu}, l, rng)[1]);
      },
      cdf_for_two);
}

}  // namespace
}  // namespace gemel::test::multi_student_t_cases
