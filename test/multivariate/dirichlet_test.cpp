#include <stan/math/names/multivariate/dirichlet.hpp>
#include <test/multivariate/arguments.hpp>

namespace gemel::test::dirichlet_cases {
namespace {

TEST(Dirichlet, Values) {
  const VectorXd theta = some_simplex();
  const VectorXd alpha = some_sizes();
  const double full = 0.69860238871310898;
  GEMEL_EXPECT_DENSITY(math::dirichlet_lpdf(theta, alpha), full);
  GEMEL_EXPECT_DENSITY(math::dirichlet_lpdf<true>(taped(theta), alpha), -0.20541489344213831);
  GEMEL_EXPECT_DENSITY(math::dirichlet_lpdf<true>(theta, taped(alpha)), full);
  GEMEL_EXPECT_DENSITY(math::dirichlet_lpdf<true>(theta, alpha), 0);
  GEMEL_EXPECT_DENSITY(math::dirichlet_lpdf(std::vector{theta, theta}, alpha.transpose()),
                       2 * full);
  GEMEL_EXPECT_DENSITY(math::dirichlet_lpdf(theta, std::vector<VectorXd>{}), 0);
}

// The values are mpmath's. The first total is not a double.
TEST(Dirichlet, LargeTotals) {
  const VectorXd theta = vector_of({0.2, 0.3, 0.5});
  expect_close({math::dirichlet_lpdf(theta, vector_of({2e14 + 0.3, 3e14 + 1e7 + 0.7, 5e14 + 0.1}))},
               {34.337511611809775}, 1e-10);
  expect_close({math::dirichlet_lpdf(vector_of({0, 0.4, 0.6}), vector_of({1, 4e9, 6e9})),
                math::dirichlet_lpdf<true>(theta, taped(vector_of({1e-8, 1, 5000}))).val()},
               {34.333396039499696, -3473.3368051844179});
}

TEST(Dirichlet, Derivatives) {
  expect_two_derivatives(
      [](const auto& x, const auto& alpha) {
        return math::dirichlet_lpdf(math::simplex_constrain(x), alpha);
      },
      std::vector{wavy(2), VectorXd(-wavy(2))}, some_sizes());
}

TEST(Dirichlet, EdgeOfTheSimplex) {
  const VectorXd theta = vector_of({0, 0.4, 0.6});
  GEMEL_EXPECT_DENSITY(math::dirichlet_lpdf(theta, vector_of({1, 1, 1})), log_two);
  GEMEL_EXPECT_DENSITY(math::dirichlet_lpdf(theta, vector_of({2, 1, 1})), -inf);
  GEMEL_EXPECT_DENSITY(math::dirichlet_lpdf(theta, vector_of({0.5, 1, 1})), inf);
}

TEST(Dirichlet, Errors) {
  const VectorXd theta = some_simplex();
  const std::vector two{theta, some_sizes()};
  GEMEL_EXPECT_ERROR(math::dirichlet_lpdf(two, theta), std::domain_error, "Probabilities[2] has");
  GEMEL_EXPECT_ERROR(math::dirichlet_lpdf<true>(theta, wavy(3)), std::domain_error,
                     "sizes[2] is -");
  GEMEL_EXPECT_ERROR(math::dirichlet_lpdf(theta, vector_of({1})), std::invalid_argument, "size");
  GEMEL_EXPECT_ERROR(math::dirichlet_lpdf(std::vector{theta}, two), std::invalid_argument, "size");
}

// A component whose prior size is 1 is beta(1, b), with b the sum of the others.
TEST(Dirichlet, Draws) {
  const VectorXd alpha = vector_of({0.3, 1, 2.2});
  expect_fit([&](Rng& rng) { return math::dirichlet_rng(alpha, rng)[1]; },
             [](double x) { return 1 - std::pow(1 - x, 2.5); });
  const VectorXd tiny = vector_of({1e-12, 3e-12});
  expect_fit([&](Rng& rng) { return math::dirichlet_rng(tiny, rng)[0]; },
             [](double x) { return x < 0   ? 0
                                   : x < 1 ? 0.75
                                           : 1; }, true);
}

}  // namespace
}  // namespace gemel::test::dirichlet_cases
