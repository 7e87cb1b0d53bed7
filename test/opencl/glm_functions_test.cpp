// Compares each generalised linear model on the CPU with its twin on the device.
#include <stan/math/names/distributions/glm.hpp>
#include <test/opencl/twin_calls.hpp>

namespace gemel::test::twin_calls {
namespace {

// `glm` takes y, x, alpha, beta and a dispersion, which it may ignore. Outcomes are below `bound`.
void expect_glm_twins(const char* name, int bound, auto glm) {
  constexpr Index cols = 5;
  const VectorXd beta = wave(cols, 2);
  for (const Index rows : {0, 1, 9, 257, 2311}) {
    MatrixXd x = wave(rows, cols, 0);
    std::vector<int> y(rows);
    for (Index i = 0; i < rows; ++i) {
      y[i] = static_cast<int>(i * i % 211 % bound);
    }
    const auto f = [&](auto put, const auto& alpha, const auto& weights, const auto& dispersion) {
      if constexpr (Real<decltype(alpha)>) {
        return glm(std::true_type{}, put(y), put(x), alpha, put(weights), dispersion);
      } else {
        return glm(std::false_type{}, put(y), put(x), put(alpha), put(weights), dispersion);
      }
    };
    expect_twins(sized(name, "one intercept, propto", rows), move, f, 0.4, beta, 1.7);
    expect_twins(sized(name, "a vector of intercepts", rows), move, f, wave(rows, 1), beta, 1.7);
    if (rows == 257) {
      x(200, cols - 1) = nan;
      expect_twins(sized(name, "NaN in the matrix", rows), move, f, 0.4, beta, 1.7);
    }
  }
}

TEST(GlmParity, NormalId) {
  expect_glm_twins("normal_id_glm_lpdf", 7, [](auto propto, const auto&... all) {
    return math::normal_id_glm_lpdf<decltype(propto)::value>(all...);
  });
}

TEST(GlmParity, BernoulliLogit) {
  expect_glm_twins("bernoulli_logit_glm_lpmf", 2,
                   [](auto propto, const auto& y, const auto& x, const auto& alpha,
                      const auto& beta, const auto&) {
                     return math::bernoulli_logit_glm_lpmf<decltype(propto)::value>(y, x, alpha,
                                                                                    beta);
                   });
}

TEST(GlmParity, PoissonLog) {
  expect_glm_twins("poisson_log_glm_lpmf", 200,
                   [](auto propto, const auto& y, const auto& x, const auto& alpha,
                      const auto& beta, const auto&) {
                     return math::poisson_log_glm_lpmf<decltype(propto)::value>(y, x, alpha, beta);
                   });
}

TEST(GlmParity, NegBinomial2Log) {
  expect_glm_twins("neg_binomial_2_log_glm_lpmf", 200, [](auto propto, const auto&... all) {
    return math::neg_binomial_2_log_glm_lpmf<decltype(propto)::value>(all...);
  });
}

TEST(GlmParity, BinomialLogit) {
  expect_glm_twins("binomial_logit_glm_lpmf", 13,
                   [](auto propto, const auto& y, const auto& x, const auto& alpha,
                      const auto& beta, const auto&) {
                     return math::binomial_logit_glm_lpmf<decltype(propto)::value>(y, 12, x, alpha,
                                                                                   beta);
                   });
}

}  // namespace
}  // namespace gemel::test::twin_calls
