#include <stan/math/names/distributions/poisson.hpp>
#include <stan/math/names/functions/operators.hpp>
#include <stan/math/names/solvers/laplace_counts.hpp>

#include <test/solvers/expect.hpp>
#include <test/support/fit.hpp>
#include <test/support/gradient.hpp>

#include <numbers>

namespace gemel::test {
namespace {

using namespace stan::math;

constexpr Index latent_size = 4;

// At a decay of 0 it is singular.
const auto kernel = []<class S>(const S& variance, const S& decay, std::ostream*) {
  Eigen::Matrix<S, Dynamic, Dynamic> k(latent_size, latent_size);
  for (Index i = 0; i < k.size(); ++i) {
    const Index distance = std::abs(i % latent_size - i / latent_size);
    k(i) = variance * exp(-decay * static_cast<double>(distance));
  }
  return k;
};

enum Observed { gaussian, paired, heavy_tailed, large_counts, refusing };

const std::vector<double> observations{0.3, -1.2, 4.5, 0.8};

const auto likelihood = []<class Theta>(const Theta& theta, Observed kind, const auto& scale,
                                        std::ostream*) {
  ScalarOf<Theta> total = 0;
  for (Index i = 0; i < latent_size; ++i) {
    const auto z = (theta[i] - observations[i]) / scale;
    switch (kind) {
      case gaussian:
        total -= z * z / 2 + log(scale * std::sqrt(2 * std::numbers::pi));
        break;
      case paired:
        total -= z * z / 2 + exp(scale * (theta[i] - theta[i ^ 1] / 2));
        break;
      case heavy_tailed:
        total -= 2 * log(1 + z * z);
        break;
      case large_counts:
        total += 1e5 * (theta[i] - 12) - exp(theta[i] * scale);
        break;
      default:
        throw UsersError();
    }
  }
  return total;
};

using Options = decltype(generate_laplace_options(1));

Options options_for(int solver, int fallback = 0, int steps = 100) {
  return {Eigen::VectorXd::Zero(latent_size), 1e-12, steps, solver, 100, fallback};
}

// The point is the likelihood's scale, and the kernel's variance and decay.
template <class S>
S marginal(Observed kind, const std::vector<S>& x, const Options& options, int block_size = 1) {
  return laplace_marginal_tol(likelihood, std::tie(kind, x[0]), block_size, kernel,
                              std::tie(x[1], x[2]), options, nullptr);
}

void expect_differences(const auto& f, const std::vector<double>& x) {
  expect_jacobian([&](const std::vector<double>& at) { return std::vector{f(at)}; },
                  FlatFunction<var>([&](const std::vector<var>& at) { return std::vector{f(at)}; }),
                  x);
}

// The observations are normal with covariance K + scale^2. Elimination gives their density.
Column<var> exact_gaussian(const Column<var>& x) {
  auto k = kernel(x[1], x[2], nullptr);
  std::vector<var> y(observations.begin(), observations.end());
  var total = 0;
  for (Index j = 0; j < latent_size; ++j) {
    const var pivot = k(j, j) + x[0] * x[0];
    total -= (y[j] * y[j] / pivot + log(2 * std::numbers::pi * pivot)) / 2;
    for (Index i = j + 1; i < latent_size; ++i) {
      y[i] -= k(i, j) / pivot * y[j];
      for (Index l = j + 1; l < latent_size; ++l) {
        k(i, l) -= k(i, j) / pivot * k(j, l);
      }
    }
  }
  return column(total);
}

TEST(Laplace, IsExactForAGaussian) {
  for (const int solver : {1, 2, 3}) {
    for (const int block_size : {1, 2, 4}) {
      const auto f = [&](const Column<var>& x) {
        return column(marginal<var>(gaussian, {x[0], x[1], x[2]}, options_for(solver), block_size));
      };
      expect_same_map(f, exact_gaussian, column(0.6, 1.3, 0.5), 1e-11);
      expect_same_map(f, exact_gaussian, column(0.6, 1.3, 0.0), 1e-11);
      expect_same_map(f, exact_gaussian, column(1e-3, 1.3, 0.5), 1e-6);
    }
  }
}

TEST(Laplace, DifferentiatesThroughTheModeWithBlocks) {
  const std::vector<double> x{0.6, 1.3, 0.5};
  const double whole = marginal(paired, x, options_for(3), 4);
  for (const int solver : {1, 2, 3}) {
    expect_differences([&](const auto& at) { return marginal(paired, at, options_for(solver), 2); },
                       x);
    EXPECT_NEAR(marginal(paired, x, options_for(solver), 2), whole, 1e-11);
  }
}

// The gradient needs the density's third derivatives.
TEST(Laplace, DifferentiatesALikelihoodThatCallsADensity) {
  const auto counts = [](const auto& theta, const auto& mean, std::ostream*) {
    return poisson_log_lpmf(std::vector{2, 0, 5, 1}, add(theta, mean));
  };
  const auto f = [&](const auto& x) {
    return laplace_marginal(counts, std::tie(x[0]), 1, kernel, std::tie(x[1], x[2]), nullptr);
  };
  expect_differences(f, {0.4, 1.3, 0.7});
}

TEST(Laplace, FallsBackWhereTheLikelihoodIsNotConcave) {
  const std::vector<double> x{0.6, 1.3, 0.5};
  expect_error("not log concave", [&] { marginal(heavy_tailed, x, options_for(1)); });
  expect_differences([&](const auto& at) { return marginal(heavy_tailed, at, options_for(1, 1)); },
                     x);
  EXPECT_NEAR(marginal(heavy_tailed, x, options_for(3)), marginal(heavy_tailed, x, options_for(2)),
              1e-11);
}

TEST(Laplace, ShortensStepsAndUsesTheStart) {
  const std::vector<double> x{1, 1.3, 0.5};
  const double from_zero = marginal(large_counts, x, options_for(1));
  Options near = options_for(1, 0, 8);
  expect_error("used max_num_steps", [&] { marginal(large_counts, x, options_for(1, 0, 2)); });
  std::get<0>(near).setConstant(11.5);
  std::get<4>(near) = 0;
  EXPECT_NEAR(marginal(large_counts, x, near), from_zero, 1e-8);
}

TEST(Laplace, RejectsBadInput) {
  const std::vector<double> x{0.6, 1.3, 0.5};
  expect_error("hessian_block_size is 3", [&] { marginal(gaussian, x, options_for(1), 3); });
  expect_error("Solver is 4", [&] { marginal(gaussian, x, options_for(4)); });
  expect_error("not positive semidefinite",
               [&] { marginal<double>(gaussian, {0.6, 1.3, -1}, options_for(1, 1)); });
  expect_error<std::invalid_argument>("theta_init",
                                      [&] { marginal(gaussian, x, generate_laplace_options(3)); });
  expect_error<UsersError>("own", [&] { marginal<var>(refusing, {1, 1, 1}, options_for(1)); });
}

const std::vector<int> counts{3, 0, 5, 1, 2, 7};
const std::vector<int> outcomes{1, 0, 1, 1, 0, 1};
const std::vector<int> groups{1, 2, 3, 4, 1, 3};

// The values are from mpmath.
TEST(LaplaceCounts, MatchHigherPrecision) {
  const Eigen::VectorXd m = column(0.3, -0.2, 0.8, 0.1);
  const std::tuple at(1.3, 0.5);
  const Options options = generate_laplace_options(4);
  const auto expect_both = [](double plain, double with_options, double expected) {
    EXPECT_NEAR(plain, expected, 1e-8);
    EXPECT_EQ(plain, with_options);
  };
  expect_both(
      laplace_marginal_poisson_log_lpmf<true>(counts, groups, m, 1, kernel, at, nullptr),
      laplace_marginal_tol_poisson_log_lpmf(counts, groups, m, 1, kernel, at, options, nullptr),
      -12.243237757729585);
  expect_both(laplace_marginal_bernoulli_logit_lpmf(outcomes, groups, m, 1, kernel, at, nullptr),
              laplace_marginal_tol_bernoulli_logit_lpmf(outcomes, groups, m, 1, kernel, at, options,
                                                        nullptr),
              -3.7307452917758988);
  expect_both(laplace_marginal_neg_binomial_2_log_lpmf(counts, groups, column(2.5), m, 1, kernel,
                                                       at, nullptr),
              laplace_marginal_tol_neg_binomial_2_log_lpmf(
                  counts, groups, column(2.5, 2.5, 2.5, 2.5), m, 1, kernel, at, options, nullptr),
              -13.072105251603349);
  expect_error<std::out_of_range>(
      "y_index", [&] { laplace_marginal_poisson_log_lpmf({1}, {5}, m, 1, kernel, at, nullptr); });
}

TEST(LaplaceCounts, DifferentiateTheMeanAndDispersion) {
  expect_differences(
      [](const auto& x) {
        return laplace_marginal_tol_neg_binomial_2_log_lpmf(
            counts, groups, column(x[0], x[1], x[0], x[0]), column(x[2], x[3], x[3], x[2]), 1,
            kernel, std::tie(x[4], x[5]), options_for(1), nullptr);
      },
      {2.5, 4, 0.3, -0.2, 1.3, 0.5});
}

// With a singular covariance all four are one variable, whose posterior is normal.
TEST(LaplaceDraws, FollowTheGaussianPosterior) {
  const auto cdf = [](double mean, double variance) {
    return [=](double x) { return std::erfc((mean - x) / std::sqrt(2 * variance)) / 2; };
  };
  const std::tuple scale(gaussian, 1.0);
  expect_fit(
      [&](Rng& rng) {
        return laplace_latent_rng(likelihood, scale, 1, kernel, std::tuple(1.0, 0.0), rng, nullptr)
            .mean();
      },
      cdf(4.4 / 5, 1.0 / 5));
  // With a fast decay they are independent.
  expect_fit(
      [&](Rng& rng) {
        const Eigen::VectorXd theta = laplace_latent_tol_rng(
            likelihood, scale, 2, kernel, std::tuple(1.0, 1e3), options_for(2), rng, nullptr);
        return theta[2] - theta[0];
      },
      cdf(2.1, 1));
}

// Large counts pin each draw near their log.
TEST(LaplaceDraws, ComeFromEachLikelihood) {
  Rng rng(1);
  const std::vector<int> many(4, 1000000);
  const std::vector<int> each{1, 2, 3, 4};
  const Eigen::VectorXd m = column(13.0, 14.0, 12.0, 13.5);
  const Eigen::VectorXd mode = std::log(1e6) - m.array();
  const Eigen::VectorXd eta = column(1e7);
  const std::tuple wide(1.0, 0.5);
  const Options options = generate_laplace_options(4);
  expect_close(laplace_latent_poisson_log_rng(many, each, m, 1, kernel, wide, rng, nullptr), mode,
               5e-3);
  expect_close(
      laplace_latent_tol_poisson_log_rng(many, each, m, 1, kernel, wide, options, rng, nullptr),
      mode, 5e-3);
  expect_close(
      laplace_latent_neg_binomial_2_log_rng(many, each, eta, m, 1, kernel, wide, rng, nullptr),
      mode, 5e-3);
  expect_close(laplace_latent_tol_neg_binomial_2_log_rng(many, each, eta, m, 1, kernel, wide,
                                                         options, rng, nullptr),
               mode, 5e-3);
  // Even outcomes in the first group put its probability at a half.
  std::vector<int> even(20000);
  std::fill_n(even.begin(), 10000, 1);
  const std::vector<int> first(even.size(), 1);
  EXPECT_NEAR(laplace_latent_bernoulli_logit_rng(even, first, m, 1, kernel, wide, rng, nullptr)[0],
              -13, 0.06);
  EXPECT_NEAR(laplace_latent_tol_bernoulli_logit_rng(even, first, m, 1, kernel, wide, options, rng,
                                                     nullptr)[0],
              -13, 0.06);
}

}  // namespace
}  // namespace gemel::test
