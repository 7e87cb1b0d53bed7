#include <stan/math/clients/autocorrelation.hpp>
#include <stan/math/clients/require.hpp>
#include <stan/math/clients/welford.hpp>
#include <stan/math/names/checks.hpp>
#include <stan/math/names/functions/logical.hpp>
#include <stan/math/names/functions/operators.hpp>
#include <stan/math/names/print.hpp>

#include <gtest/gtest.h>
#include <test/support/errors.hpp>

#include <sstream>

namespace stan::math {
namespace {

using gemel::test::message_of;
using PackedVector = var_value<Eigen::VectorXd>;
static_assert(std::is_same_v<value_type_t<PackedVector>, Eigen::VectorXd>);
static_assert(std::is_same_v<scalar_type_t<std::vector<PackedVector>>, var>);
static_assert(std::is_same_v<return_type_t<int, std::complex<double>, var>, std::complex<var>>);
static_assert(std::is_same_v<return_type_t<int, std::vector<int>>, double>);
static_assert(is_vector<const PackedVector&>::value && !is_eigen<PackedVector>::value);
static_assert(!is_dense_dynamic<Eigen::VectorXd>::value && !is_stan_scalar<PackedVector>::value);

TEST(Checks, NameTheElementAndItsValue) {
  const std::vector<Eigen::MatrixXd> x{Eigen::MatrixXd::Ones(2, 2),
                                       Eigen::MatrixXd{{1, 1}, {-0.1, 1}}};
  EXPECT_EQ(message_of<std::domain_error>([&] { check_greater_or_equal("f", "x", x, 0); }),
            "f: x[2][2, 1] is -0.1, but must be greater than or equal to 0!");
  EXPECT_EQ(message_of<std::domain_error>([] {
              check_less_or_equal("f", "n", std::vector<int>{1, 1000000}, Eigen::Vector2d(1, 2.5));
            }),
            "f: n[2] is 1000000, but must be less than or equal to 2.5!");
  EXPECT_THROW(check_less_or_equal("f", "x", std::nan(""), 1), std::domain_error);
  EXPECT_NO_THROW(check_positive("f", "x", Eigen::VectorXd()));
  EXPECT_NO_THROW(check_less_or_equal("f", "x", Eigen::VectorXd(), 1));
}

TEST(Checks, SizesAndIndicesEndARun) {
  EXPECT_THROW(check_range("f", "x", 3, 0), std::out_of_range);
  EXPECT_THROW(check_range("f", "x", 3, 4), std::out_of_range);
  EXPECT_NO_THROW(check_range("f", "x", 3, 3));
  EXPECT_THROW(validate_non_negative_index("x", "N", -1), std::invalid_argument);
  EXPECT_THROW(check_less_or_equal("f", "x", Eigen::VectorXd::Zero(2), Eigen::VectorXd::Ones(3)),
               std::invalid_argument);
}

TEST(Integers, DivideTowardsZeroAndRefuseZero) {
  EXPECT_EQ(divide(-7, 2), -3);
  EXPECT_EQ(modulus(-7, 2), -1);
  EXPECT_EQ(logical_lt(1, 1.5) + logical_negation(0) + logical_eq(2, 3), 2);
  EXPECT_THROW(divide(1, 0), std::domain_error);
  EXPECT_THROW(modulus(1, 0), std::domain_error);
}

TEST(Print, ShowsRowsFirst) {
  std::ostringstream out;
  stan_print(&out, std::tuple(Eigen::MatrixXd{{1, 2}, {3, 4}}, std::vector<int>{5}, 0.5));
  EXPECT_EQ(out.str(), "([[1,2],[3,4]],[5],0.5)");
}

TEST(Welford, GivesTheSampleCovariance) {
  welford_covar_estimator estimator(2);
  for (const auto& x : {Eigen::Vector2d(1, 2), Eigen::Vector2d(2, 0), Eigen::Vector2d(3, 1)}) {
    estimator.add_sample(x);
  }
  Eigen::MatrixXd covariance;
  estimator.sample_covariance(covariance);
  EXPECT_TRUE(covariance.isApprox(Eigen::MatrixXd{{1, -0.5}, {-0.5, 1}}));
}

TEST(Autocorrelation, MatchesTheLaggedProducts) {
  Eigen::VectorXd found;
  autocorrelation(std::vector<double>{1, 2, 3, 6}, found);
  EXPECT_TRUE(found.isApprox(Eigen::Vector4d(14, 2, -3, -6) / 14));
}

}  // namespace
}  // namespace stan::math
