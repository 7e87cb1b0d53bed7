#include <stan/math/names/transforms/positive_definite.hpp>
#include <test/transforms/expect_transform.hpp>

namespace gemel::test {
namespace {

TEST(Transforms, CholeskyCorr) {
  expect_transform(
      [](const auto& x, auto& lp) { return math::cholesky_corr_constrain<true>(x, 4, lp); },
      [](const auto& y) { return math::cholesky_corr_free(y); }, wavy(6),
      {1, 0.68658740699857945, -0.33706996788848365, 0.66319013286493822, 0, 0.7270472698187973,
       -0.25642517283458099, -0.57001280289998424, 0, 0, 0.9058862883852542, 0.32310832791424493, 0,
       0, 0, 0.36175303818095306, -3.9423727230941301});
  expect_close(flat_values(math::cholesky_corr_free(
                   math::cholesky_corr_constrain(std::vector{wavy(6), wavy(6)}, 4))[1]),
               flat_values(wavy(6)));
}

TEST(Transforms, CorrMatrix) {
  expect_transform(
      [](const auto& x, auto& lp) { return math::corr_matrix_constrain<true>(x, 4, lp); },
      [](const auto& y) { return math::corr_matrix_free(y); }, wavy(6),
      {1, 0.68658740699857945, -0.33706996788848365, -0.27236402456553332, 0.68658740699857945, 1,
       0.22252576517585304, -0.71978019307127472, -0.33706996788848365, 0.22252576517585304,
       1.0000000000000002, -0.073039005308831603, -0.27236402456553332, -0.71978019307127472,
       -0.073039005308831603, 1, -4.427531083465178});
  expect_close(flat_values(math::corr_matrix_free(
                   math::corr_matrix_constrain(std::vector{wavy(6), wavy(6)}, 4))[1]),
               flat_values(wavy(6)));
}

TEST(Transforms, CovMatrix) {
  expect_transform(
      [](const auto& x, auto& lp) { return math::cov_matrix_constrain<true>(x, 3, lp); },
      [](const auto& y) { return math::cov_matrix_free(y); }, wavy(6),
      {5.3813645164887651, -0.81373880209340443, 1.8523118986982499, -0.81373880209340443,
       0.69492607258093275, -1.0363141081201479, 1.8523118986982499, -1.0363141081201479,
       6.6282255135872052, 6.2146478394178857});
  expect_close(flat_values(math::cov_matrix_free(
                   math::cov_matrix_constrain(std::vector{wavy(6), wavy(6)}, 3))[1]),
               flat_values(wavy(6)));
}

TEST(Transforms, CholeskyFactor) {
  expect_transform(
      [](const auto& x, auto& lp) { return math::cholesky_factor_constrain<true>(x, 4, 3, lp); },
      [](const auto& y) { return math::cholesky_factor_free(y); }, wavy(9),
      {2.319776824715853, -0.35078322768961984, 0.79848711262349026, -0.2879033166650653, 0,
       0.75622562754285516, -0.99999020655070348, -0.34248061846961253, 0, 0, 2.2339792817669748,
       0.83665563853605607, 1.3658399131605916});
  expect_close(flat_values(math::cholesky_factor_free(
                   math::cholesky_factor_constrain(std::vector{wavy(9), wavy(9)}, 4, 3))[1]),
               flat_values(wavy(9)));
}

const auto correlation = with_jacobian(
    [](const auto& x, auto& lp) { return math::cholesky_corr_constrain<true>(x, 3, lp); });

TEST(Transforms, CorrelationIsSmoothAtZero) {
  expect_two_derivatives(correlation, vector_of({0, 0, 0}));
}

TEST(Transforms, CorrelationOutlastsSaturation) {
  expect_close(last_with_gradient(correlation, vector_of({900, -40, 50})),
               {7 * log_two - 2020, -2, 3, -2});
  const Eigen::VectorXd x = vector_of({400, -40, 1e-30});
  const Eigen::VectorXd back = math::cholesky_corr_free(math::cholesky_corr_constrain(x, 3));
  expect_close(flat_values(back.cwiseQuotient(x).eval()), {1, 1, 1});
}

TEST(Transforms, CorrelationFactorSavedWithSixDigits) {
  Eigen::MatrixXd l = (math::cholesky_corr_constrain(wavy(3), 3) * 1e6).array().round() / 1e6;
  expect_close(flat_values(math::cholesky_corr_free(l)), flat_values(wavy(3)), 1e-5);
  l(1, 1) = 1;
  GEMEL_EXPECT_ERROR(math::cholesky_corr_free(l), std::domain_error, "in row 2");
}

TEST(Transforms, MatrixSizes) {
  EXPECT_EQ(math::cov_matrix_constrain(wavy(0), 0).size(), 0);
  EXPECT_EQ(math::corr_matrix_free(wavy(0, 0)).size(), 0);
  expect_close(flat_values(math::corr_matrix_constrain(wavy(0), 1)), {1});
  GEMEL_EXPECT_ERROR(math::cov_matrix_constrain(wavy(5), 3), std::invalid_argument, "(6)");
  GEMEL_EXPECT_ERROR(math::cholesky_corr_constrain(wavy(1), -1), std::domain_error, "is -1");
  GEMEL_EXPECT_ERROR(math::cholesky_factor_constrain(wavy(3), 2, 3), std::domain_error, "rows, 2");
  GEMEL_EXPECT_ERROR(math::cov_matrix_free(wavy(2, 3)), std::invalid_argument, "square");
}

}  // namespace
}  // namespace gemel::test
