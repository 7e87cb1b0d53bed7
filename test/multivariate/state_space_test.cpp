#include <stan/math/names/multivariate/dlm.hpp>
#include <stan/math/names/multivariate/hmm.hpp>
#include <test/support/containers.hpp>
#include <test/support/curvature.hpp>
#include <test/support/fit.hpp>
#include <test/support/samples.hpp>

#include <cmath>

namespace gemel::test::state_space_cases {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;
using namespace stan::math;

struct HmmExample {
  MatrixXd log_omega;
  MatrixXd gamma;
  VectorXd rho;

  // Bit n of a path's number is its state at step n.
  double path_weight(int path) const {
    double weight = rho[path & 1];
    for (int n = 0; n < log_omega.cols(); ++n) {
      const int state = (path >> n) & 1;
      weight *= std::exp(log_omega(state, n)) * (n > 0 ? gamma((path >> (n - 1)) & 1, state) : 1);
    }
    return weight;
  }

  double weight_up_to(int last) const {
    return last < 0 ? 0 : weight_up_to(last - 1) + path_weight(last);
  }
};

// The second never returns to its first state, which takes it off the fast path.
std::vector<HmmExample> hmm_examples() {
  return {{wavy(2, 4), MatrixXd{{0.7, 0.3}, {0.2, 0.8}}, VectorXd{{0.4, 0.6}}},
          {wavy(2, 4), MatrixXd{{0.6, 0.4}, {0, 1}}, VectorXd{{0, 1}}},
          {MatrixXd{{0, -inf, 1, 0}, {1, 2, 0, -1}}, MatrixXd{{0.6, 0.4}, {0, 1}},
           VectorXd{{0.5, 0.5}}}};
}

TEST(Hmm, AgreesWithASumOverPaths) {
  for (const HmmExample& e : hmm_examples()) {
    const double total = e.weight_up_to(15);
    MatrixXd probabilities = MatrixXd::Zero(2, 4);
    for (int path = 0; path < 16; ++path) {
      for (int n = 0; n < 4; ++n) {
        probabilities((path >> n) & 1, n) += e.path_weight(path) / total;
      }
    }
    EXPECT_NEAR(hmm_marginal(e.log_omega, e.gamma, e.rho), std::log(total), 1e-14);
    expect_matrix(hmm_hidden_state_prob(e.log_omega, e.gamma, e.rho), probabilities);
    const auto draw_path = [&](Rng& rng) {
      const std::vector<int> s = hmm_latent_rng(e.log_omega, e.gamma, e.rho, rng);
      return s[0] + 2 * s[1] + 4 * s[2] + 8 * s[3] - 15.0;
    };
    expect_fit(
        draw_path,
        [&](double path) { return e.weight_up_to(static_cast<int>(std::floor(path))) / total; },
        true);
  }
}

// Splitting each state into six equal copies changes nothing.
TEST(Hmm, TakesManyStates) {
  const auto [log_omega, gamma, rho] = hmm_examples()[0];
  EXPECT_NEAR(hmm_marginal(MatrixXd(log_omega.replicate(6, 1)), MatrixXd(gamma.replicate(6, 6) / 6),
                           VectorXd(rho.replicate(6, 1) / 6)),
              hmm_marginal(log_omega, gamma, rho), 1e-14);
}

TEST(Hmm, HasDerivativesInEveryMode) {
  for (const double link : {1.0, 0.0}) {
    const auto f = [link]<class S>(const auto& log_omega, const S& stay, const S& start) {
      const S back = link * stay * start;
      const host::MatrixOf<S> gamma{{stay, 1.0 - stay}, {back, 1.0 - back}};
      const S first = link * start;
      return hmm_marginal(log_omega, gamma, Eigen::Matrix<S, Dynamic, 1>{{first, 1.0 - first}});
    };
    expect_two_derivatives(f, wavy(2, 4), 0.7, 0.4);
  }
}

// The first state falls 2,000 nats behind, and is then the only one left.
TEST(Hmm, KeepsAStateThatUnderflows) {
  const nested_rev_autodiff scope;
  const var_value<MatrixXd> log_omega = MatrixXd{{-1000, -1000, 0}, {0, 0, -inf}};
  const var_value<MatrixXd> gamma = MatrixXd{{0.5, 0.5}, {0, 1}};
  const var result = hmm_marginal(log_omega, gamma, VectorXd{{1, 0}});
  result.grad();
  EXPECT_NEAR(result.val(), -2000 + std::log(0.25), 1e-12);
  expect_close(flat_values(log_omega.adj()), {1, 0, 1, 0, 1, 0}, 1e-12);
  EXPECT_NEAR(gamma.adj()(0, 0), 4, 1e-11);
}

TEST(Hmm, HandlesEmptyImpossibleAndBadInput) {
  const auto [log_omega, gamma, rho] = hmm_examples()[1];
  const MatrixXd impossible{{0}, {-inf}};
  EXPECT_EQ(hmm_marginal(MatrixXd(2, 0), gamma, rho), 0);
  EXPECT_EQ(hmm_marginal(impossible, gamma, rho), -inf);
  EXPECT_THROW(hmm_hidden_state_prob(impossible, gamma, rho), std::domain_error);
  EXPECT_THROW(hmm_marginal(MatrixXd{{0}, {nan}}, gamma, rho), std::domain_error);
  EXPECT_THROW(hmm_marginal(log_omega, MatrixXd(2 * gamma), rho), std::domain_error);
  EXPECT_THROW(hmm_marginal(log_omega, gamma, VectorXd(2 * rho)), std::domain_error);
  EXPECT_THROW(hmm_marginal(wavy(3, 2), gamma, rho), std::invalid_argument);
  EXPECT_THROW(hmm_marginal(MatrixXd(), MatrixXd(), VectorXd()), std::invalid_argument);
}

struct DlmExample {
  static MatrixXd sines(Index rows, Index cols) {
    return MatrixXd::NullaryExpr(rows, cols, [](Index row, Index col) {
      const auto i = static_cast<double>(row);
      return std::sin(1 + 1.3 * i * i + (2.7 + 0.9 * i) * static_cast<double>(col));
    });
  }

  MatrixXd y = sines(3, 4);
  MatrixXd f = sines(2, 3);
  MatrixXd g{{0.7, 0.3}, {0.2, 0.8}};
  MatrixXd v{{1, 0.3, 0}, {0.3, 1, 0}, {0, 0, 1}};
  VectorXd diagonal{{0.5, 1, 2}};
  MatrixXd w{{1, 0.2}, {0.2, 0.5}};
  VectorXd m0{{0.4, 0.6}};
  MatrixXd c0{{2, -0.3}, {-0.3, 1}};
};

TEST(GaussianDlm, GivesStanMathsValues) {
  const auto [y, f, g, v, diagonal, w, m0, c0] = DlmExample{};
  const MatrixXd zero = MatrixXd::Zero(2, 2);
  EXPECT_NEAR(gaussian_dlm_obs_lpdf(y, f, g, v, w, m0, c0), -15.559560461, 1e-9);
  EXPECT_NEAR(gaussian_dlm_obs_lpdf(y, f, g, v, zero, m0, c0), -13.9393014549, 1e-9);
  EXPECT_NEAR(gaussian_dlm_obs_lpdf(y, f, g, diagonal, w, m0, c0), -16.0774170502, 1e-9);
  EXPECT_NEAR(gaussian_dlm_obs_lpdf(y, f, g, MatrixXd(diagonal.asDiagonal()), w, m0, c0),
              -16.0774170502, 1e-9);
  EXPECT_EQ(gaussian_dlm_obs_lpdf<true>(y, f, g, v, w, m0, c0), 0);
  EXPECT_EQ(gaussian_dlm_obs_lpdf(MatrixXd(3, 0), f, g, v, w, m0, c0), 0);
  const nested_rev_autodiff scope;
  EXPECT_NEAR(gaussian_dlm_obs_lpdf<true>(y, f, g, diagonal, w, to_var_value(m0), c0).val(),
              -5.05015465174, 1e-9);

  GEMEL_EXPECT_ERROR(gaussian_dlm_obs_lpdf(y, y, g, v, w, m0, c0), std::invalid_argument,
                     "F is 3 by 4, but must be 2 by 3");
  GEMEL_EXPECT_ERROR(gaussian_dlm_obs_lpdf(y, f, g, v, MatrixXd(-w), m0, c0), std::domain_error,
                     "W is not positive semidefinite");
  EXPECT_THROW(gaussian_dlm_obs_lpdf(y, f, g, v, w, m0, g), std::domain_error);
  EXPECT_THROW(gaussian_dlm_obs_lpdf(y, f, g, VectorXd(-diagonal), w, m0, c0), std::domain_error);
}

TEST(GaussianDlm, HasDerivativesInEveryMode) {
  const DlmExample e;
  const auto density = [&](const auto& y, const auto& f, const auto& g, const auto& diagonal,
                           const auto& m0, const auto& scale) {
    const auto w = multiply(scale, e.w);
    const auto c0 = multiply(scale * scale, e.c0);
    return std::vector{gaussian_dlm_obs_lpdf(y, f, g, diagonal, w, m0, c0),
                       gaussian_dlm_obs_lpdf(y, f, g, multiply(scale, e.v), w, m0, c0)};
  };
  expect_gradient(density, e.y, e.f, e.g, e.diagonal, e.m0, 0.8);
}

}  // namespace
}  // namespace gemel::test::state_space_cases
