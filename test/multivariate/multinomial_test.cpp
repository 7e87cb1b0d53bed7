#include <stan/math/names/multivariate/multinomial.hpp>
#include <test/multivariate/arguments.hpp>

namespace gemel::test::multinomial_cases {
namespace {

const std::vector<int> counts{2, 0, 5};

TEST(Multinomial, Values) {
  GEMEL_EXPECT_DENSITY(math::multinomial_lpmf(counts, some_simplex()), -3.1464898290834058);
  GEMEL_EXPECT_DENSITY(math::multinomial_lpmf<true>(counts, taped(some_simplex())),
                       -6.191012266806827);
  GEMEL_EXPECT_DENSITY(math::multinomial_logit_lpmf(counts, wavy(3)), -5.9779382330966992);
  GEMEL_EXPECT_DENSITY(math::multinomial_logit_lpmf<true>(counts, taped(wavy(3))),
                       -9.02246067082012);
  GEMEL_EXPECT_DENSITY(math::dirichlet_multinomial_lpmf(counts, some_sizes()), -3.8007019571754102);
  GEMEL_EXPECT_DENSITY(math::dirichlet_multinomial_lpmf<true>(counts, taped(some_sizes())),
                       -3.4440270132366777);
}

TEST(Multinomial, Limits) {
  GEMEL_EXPECT_DENSITY(math::multinomial_lpmf(counts, vector_of({0.5, 0, 0.5})),
                       std::log(21. / 128));
  GEMEL_EXPECT_DENSITY(math::dirichlet_multinomial_lpmf({0, 0, 0}, some_sizes()), 0);
  expect_close({math::dirichlet_multinomial_lpmf(counts, VectorXd(1e18 * some_simplex()))},
               {math::multinomial_lpmf(counts, some_simplex())}, 1e-13);
}

// The values are mpmath's. The total of `many` is past the range of int.
TEST(Multinomial, LargeTotals) {
  const std::vector many{800'010'000, 1'199'970'000, 2'000'020'000};
  const VectorXd theta = vector_of({0.2, 0.3, 0.5});
  const VectorXd alpha = vector_of({2e11, 3e11, 5e11});
  const auto expect = [](double found, double wanted) {
    EXPECT_NEAR(found, wanted, 1e-11 * std::abs(wanted));
  };
  expect(math::multinomial_lpmf(many, theta), -22.731659597080478);
  expect(math::multinomial_lpmf({3, 0, 2'000'000'000}, vector_of({1e-9, 1e-9, 1 - 2e-9})),
         -3.7123180374650982);
  expect(math::multinomial_lpmf({0, 5000}, vector_of({0x1p-40, 1 - 0x1p-40})),
         -4.5474735088667091e-9);
  expect(math::multinomial_lpmf({4000, 1, 0}, theta), -6430.66132293187);
  EXPECT_EQ(math::multinomial_lpmf({4000, 1}, vector_of({1, 0})), -inf);
  expect(
      math::multinomial_logit_lpmf(many, vector_of({-0.9162907318741551, -0.5108256237659907, 0})),
      -22.731659597081402);
  expect(math::multinomial_logit_lpmf({0, 5000}, vector_of({-100, 0})), -1.860037988010418e-40);
  expect(math::multinomial_logit_lpmf({4000, 1, 0}, vector_of({-2000, 3, 3})), -8014764.9875698115);
  expect(math::dirichlet_multinomial_lpmf(many, alpha), -22.733510179068475);
  expect(math::dirichlet_multinomial_lpmf<true>(many, taped(alpha)).val(), 17.979049819303518);
  expect(math::dirichlet_multinomial_lpmf({0, 3, 2'000'000'000}, vector_of({0.5, 2, 1e9})),
         -2.5766316841248768);
}

TEST(Multinomial, Derivatives) {
  expect_two_derivatives(
      [](const auto& x) {
        return std::vector{math::multinomial_logit_lpmf(counts, x),
                           math::multinomial_logit_lpmf({2000, 0, 900}, x) / 1000,
                           math::dirichlet_multinomial_lpmf(counts, x)};
      },
      some_sizes());
}

TEST(Multinomial, Errors) {
  Rng rng;
  GEMEL_EXPECT_ERROR(math::multinomial_lpmf({1, 2}, some_simplex()), std::invalid_argument, "size");
  GEMEL_EXPECT_ERROR(math::multinomial_logit_lpmf({1, -2}, wavy(2)), std::domain_error,
                     "[2] is -2");
  GEMEL_EXPECT_ERROR(math::dirichlet_multinomial_lpmf(counts, wavy(3)), std::domain_error,
                     "sizes[2]");
  GEMEL_EXPECT_ERROR(math::multinomial_rng(some_simplex(), -1, rng), std::domain_error, "trials");
}

// One category against the rest has two counts, whose mass function gives the cdf.
TEST(Multinomial, Draws) {
  constexpr int trials = 12;
  const auto second = [](const std::vector<int>& draw) {
    EXPECT_EQ(std::accumulate(draw.begin(), draw.end(), 0), +trials);
    return draw[1];
  };
  const auto cdf_of = [](auto log_mass) {
    return [=](double k) {
      double total = 0;
      for (int n = 0; n <= k; ++n) {
        total += std::exp(log_mass(std::vector{n, trials - n}));
      }
      return total;
    };
  };
  const VectorXd theta = vector_of({0, 0.3, 0.2, 0.5, 0});
  const VectorXd beta = theta.array().log();
  const VectorXd alpha = vector_of({0.5, 2, 1});
  const auto binomial =
      cdf_of([](const auto& n) { return math::multinomial_lpmf(n, vector_of({0.3, 0.7})); });
  expect_fit([&](Rng& rng) { return second(math::multinomial_rng(theta, trials, rng)); }, binomial,
             true);
  expect_fit([&](Rng& rng) { return second(math::multinomial_logit_rng(beta, trials, rng)); },
             binomial, true);
  expect_fit([&](Rng& rng) { return second(math::dirichlet_multinomial_rng(alpha, trials, rng)); },
             cdf_of([](const auto& n) {
               return math::dirichlet_multinomial_lpmf(n, vector_of({2, 1.5}));
             }),
             true);
}

}  // namespace
}  // namespace gemel::test::multinomial_cases
