// The embedded Laplace approximation for counts, where y[i] depends on theta + m at y_index[i].
// As in Stan Math, propto drops nothing.
#pragma once

#include <stan/math/names/distributions/bernoulli.hpp>
#include <stan/math/names/distributions/neg_binomial.hpp>
#include <stan/math/names/distributions/poisson.hpp>
#include <stan/math/names/solvers/laplace.hpp>

#include <vector>

namespace gemel {

// The sum of density(y[i], its group, its linear predictor).
template <class Theta>
auto sum_over_groups(const char* function, const Theta& theta, const std::vector<int>& y,
                     const std::vector<int>& groups, const auto& m, const auto& density) {
  stan::math::check_size_match(function, "y", y.size(), "y_index", groups.size());
  stan::math::check_size_match(function, "m", m.size(), "the covariance", theta.size());
  ScalarOf<Theta> total = 0;
  for (std::size_t i = 0; i < y.size(); ++i) {
    if (groups[i] < 1 || groups[i] > theta.size()) {
      refuse_index(function, "y_index", theta.size(), groups[i]);
    }
    const Index group = groups[i] - 1;
    total += density(y[i], group, theta[group] + m[group]);
  }
  return total;
}

struct LatentPoisson {
  const char* function;

  auto operator()(const auto& theta, const std::vector<int>& y, const std::vector<int>& groups,
                  const auto& m, std::ostream*) const {
    return sum_over_groups(function, theta, y, groups, m, [](int count, Index, const auto& x) {
      return stan::math::poisson_log_lpmf<false>(count, x);
    });
  }
};

struct LatentBernoulli {
  const char* function;

  auto operator()(const auto& theta, const std::vector<int>& y, const std::vector<int>& groups,
                  const auto& m, std::ostream*) const {
    return sum_over_groups(function, theta, y, groups, m, [](int count, Index, const auto& x) {
      return stan::math::bernoulli_logit_lpmf<false>(count, x);
    });
  }
};

// The dispersion is a scalar, a vector of one, or a vector with an element for each group.
struct LatentNegBinomial {
  const char* function;

  template <class Eta>
  auto operator()(const auto& theta, const std::vector<int>& y, const std::vector<int>& groups,
                  const Eta& eta, const auto& m, std::ostream*) const {
    Span<ScalarOf<Eta>> all;
    if constexpr (Real<Eta>) {
      all = {&eta, 1};
    } else {
      all = elements_of(eta);
    }
    if (all.size() != 1) {
      stan::math::check_size_match(function, "eta", all.size(), "the covariance", theta.size());
    }
    return sum_over_groups(function, theta, y, groups, m,
                           [&](int count, Index group, const auto& x) {
                             return stan::math::neg_binomial_2_log_lpmf<false>(
                                 count, x, all[all.size() == 1 ? 0 : group]);
                           });
  }
};

template <class Likelihood>
auto counts_marginal(const char* function, const auto&... rest) {
  return latent_marginal(function, Likelihood{function}, rest...);
}

template <class Likelihood>
Eigen::VectorXd counts_draw(const char* function, auto&&... rest) {
  return latent_draw(function, Likelihood{function}, rest...);
}

}  // namespace gemel

namespace stan::math {

template <bool propto = false>
auto laplace_marginal_poisson_log_lpmf(const std::vector<int>& y, const std::vector<int>& y_index,
                                       const gemel::ColVector auto& m, int hessian_block_size,
                                       const auto& cov, const auto& cov_args, std::ostream* msgs) {
  return gemel::counts_marginal<gemel::LatentPoisson>("laplace_marginal_poisson_log_lpmf",
                                                      std::tie(y, y_index, m), hessian_block_size,
                                                      cov, cov_args, std::tuple(), msgs);
}

Eigen::VectorXd laplace_latent_poisson_log_rng(
    const std::vector<int>& y, const std::vector<int>& y_index, const gemel::ColVector auto& m,
    int hessian_block_size, const auto& cov, const auto& cov_args, auto& rng, std::ostream* msgs) {
  return gemel::counts_draw<gemel::LatentPoisson>("laplace_latent_poisson_log_rng",
                                                  std::tie(y, y_index, m), hessian_block_size, cov,
                                                  cov_args, std::tuple(), rng, msgs);
}

template <bool propto = false>
auto laplace_marginal_tol_poisson_log_lpmf(const std::vector<int>& y,
                                           const std::vector<int>& y_index,
                                           const gemel::ColVector auto& m, int hessian_block_size,
                                           const auto& cov, const auto& cov_args,
                                           const auto& options, std::ostream* msgs) {
  return gemel::counts_marginal<gemel::LatentPoisson>("laplace_marginal_tol_poisson_log_lpmf",
                                                      std::tie(y, y_index, m), hessian_block_size,
                                                      cov, cov_args, options, msgs);
}

Eigen::VectorXd laplace_latent_tol_poisson_log_rng(const std::vector<int>& y,
                                                   const std::vector<int>& y_index,
                                                   const gemel::ColVector auto& m,
                                                   int hessian_block_size, const auto& cov,
                                                   const auto& cov_args, const auto& options,
                                                   auto& rng, std::ostream* msgs) {
  return gemel::counts_draw<gemel::LatentPoisson>("laplace_latent_tol_poisson_log_rng",
                                                  std::tie(y, y_index, m), hessian_block_size, cov,
                                                  cov_args, options, rng, msgs);
}

template <bool propto = false>
auto laplace_marginal_bernoulli_logit_lpmf(const std::vector<int>& y,
                                           const std::vector<int>& y_index,
                                           const gemel::ColVector auto& m, int hessian_block_size,
                                           const auto& cov, const auto& cov_args,
                                           std::ostream* msgs) {
  return gemel::counts_marginal<gemel::LatentBernoulli>("laplace_marginal_bernoulli_logit_lpmf",
                                                        std::tie(y, y_index, m), hessian_block_size,
                                                        cov, cov_args, std::tuple(), msgs);
}

Eigen::VectorXd laplace_latent_bernoulli_logit_rng(
    const std::vector<int>& y, const std::vector<int>& y_index, const gemel::ColVector auto& m,
    int hessian_block_size, const auto& cov, const auto& cov_args, auto& rng, std::ostream* msgs) {
  return gemel::counts_draw<gemel::LatentBernoulli>("laplace_latent_bernoulli_logit_rng",
                                                    std::tie(y, y_index, m), hessian_block_size,
                                                    cov, cov_args, std::tuple(), rng, msgs);
}

template <bool propto = false>
auto laplace_marginal_tol_bernoulli_logit_lpmf(const std::vector<int>& y,
                                               const std::vector<int>& y_index,
                                               const gemel::ColVector auto& m,
                                               int hessian_block_size, const auto& cov,
                                               const auto& cov_args, const auto& options,
                                               std::ostream* msgs) {
  return gemel::counts_marginal<gemel::LatentBernoulli>("laplace_marginal_tol_bernoulli_logit_lpmf",
                                                        std::tie(y, y_index, m), hessian_block_size,
                                                        cov, cov_args, options, msgs);
}

Eigen::VectorXd laplace_latent_tol_bernoulli_logit_rng(const std::vector<int>& y,
                                                       const std::vector<int>& y_index,
                                                       const gemel::ColVector auto& m,
                                                       int hessian_block_size, const auto& cov,
                                                       const auto& cov_args, const auto& options,
                                                       auto& rng, std::ostream* msgs) {
  return gemel::counts_draw<gemel::LatentBernoulli>("laplace_latent_tol_bernoulli_logit_rng",
                                                    std::tie(y, y_index, m), hessian_block_size,
                                                    cov, cov_args, options, rng, msgs);
}

template <bool propto = false>
auto laplace_marginal_neg_binomial_2_log_lpmf(const std::vector<int>& y,
                                              const std::vector<int>& y_index, const auto& eta,
                                              const gemel::ColVector auto& m,
                                              int hessian_block_size, const auto& cov,
                                              const auto& cov_args, std::ostream* msgs) {
  return gemel::counts_marginal<gemel::LatentNegBinomial>(
      "laplace_marginal_neg_binomial_2_log_lpmf", std::tie(y, y_index, eta, m), hessian_block_size,
      cov, cov_args, std::tuple(), msgs);
}

Eigen::VectorXd laplace_latent_neg_binomial_2_log_rng(
    const std::vector<int>& y, const std::vector<int>& y_index, const auto& eta,
    const gemel::ColVector auto& m, int hessian_block_size, const auto& cov, const auto& cov_args,
    auto& rng, std::ostream* msgs) {
  return gemel::counts_draw<gemel::LatentNegBinomial>(
      "laplace_latent_neg_binomial_2_log_rng", std::tie(y, y_index, eta, m), hessian_block_size,
      cov, cov_args, std::tuple(), rng, msgs);
}

template <bool propto = false>
auto laplace_marginal_tol_neg_binomial_2_log_lpmf(const std::vector<int>& y,
                                                  const std::vector<int>& y_index, const auto& eta,
                                                  const gemel::ColVector auto& m,
                                                  int hessian_block_size, const auto& cov,
                                                  const auto& cov_args, const auto& options,
                                                  std::ostream* msgs) {
  return gemel::counts_marginal<gemel::LatentNegBinomial>(
      "laplace_marginal_tol_neg_binomial_2_log_lpmf", std::tie(y, y_index, eta, m),
      hessian_block_size, cov, cov_args, options, msgs);
}

Eigen::VectorXd laplace_latent_tol_neg_binomial_2_log_rng(
    const std::vector<int>& y, const std::vector<int>& y_index, const auto& eta,
    const gemel::ColVector auto& m, int hessian_block_size, const auto& cov, const auto& cov_args,
    const auto& options, auto& rng, std::ostream* msgs) {
  return gemel::counts_draw<gemel::LatentNegBinomial>(
      "laplace_latent_tol_neg_binomial_2_log_rng", std::tie(y, y_index, eta, m), hessian_block_size,
      cov, cov_args, options, rng, msgs);
}

}  // namespace stan::math
