#include <stan/math/names/accumulator.hpp>
#include <stan/math/names/distributions/bernoulli.hpp>
#include <stan/math/names/distributions/glm.hpp>
#include <stan/math/names/distributions/normal.hpp>
#include <stan/math/names/multivariate/categorical.hpp>
#include <stan/math/names/multivariate/dirichlet.hpp>
#include <stan/math/names/multivariate/lkj.hpp>
#include <stan/math/names/multivariate/multi_normal.hpp>
#include <stan/math/names/transforms/bounds.hpp>
#include <stan/math/names/transforms/simplex.hpp>
#include <stan/math/names/values.hpp>
#include <stan/math/tape/control.hpp>

#include <gtest/gtest.h>

// Counts calls of malloc, which new and Eigen both use.
#ifdef __GLIBC__
namespace {
std::size_t heap_calls = 0;
}
// NOLINTBEGIN(bugprone-reserved-identifier)
#ifdef __SANITIZE_ADDRESS__
extern "C" void __sanitizer_malloc_hook(const volatile void*, std::size_t) { ++heap_calls; }
#else
extern "C" void* __libc_malloc(std::size_t bytes);
extern "C" void* malloc(std::size_t bytes) noexcept {
  ++heap_calls;
  return __libc_malloc(bytes);
}
#endif
// NOLINTEND(bugprone-reserved-identifier)

namespace stan::math {
namespace {

TEST(Allocation, ASteadyGradientNeverCallsTheHeap) {
  const std::size_t at_start = heap_calls;
  const Eigen::MatrixXd x = Eigen::MatrixXd::Random(3000, 5);
  const Eigen::VectorXd y = Eigen::VectorXd::Random(3000);
  const std::vector<int> outcomes(3000, 1);
  Eigen::Matrix<var, gemel::Dynamic, 1> beta(5);
  ASSERT_GT(heap_calls, at_start);
  const auto gradient = [&] {
    const nested_rev_autodiff scope;
    for (var& b : beta) {
      b = 0.1;
    }
    var lp = 0;
    const var sigma = lb_constrain<true>(beta[0], 0, lp);
    accumulator<var> terms;
    terms.add(normal_lpdf<true>(y, add(beta[1], exp(multiply(x, beta))), sigma));
    terms.add(bernoulli_logit_glm_lpmf<true>(outcomes, x, sigma, to_var_value(beta)));
    for (int i = 0; i < y.size(); ++i) {
      terms.add(normal_lpdf(y[i], multiply(x.row(i), beta), sigma));
    }
    const auto theta = simplex_constrain<true>(beta, lp);
    const auto omega = corr_matrix_constrain<true>(beta.head(3), 3, lp);
    terms.add(dirichlet_lpdf<true>(theta, exp(theta)) + categorical_lpmf<true>(outcomes, theta));
    terms.add(lkj_corr_lpdf<true>(omega, sigma) +
              multi_normal_lpdf<true>(y.head(3), beta.tail(3), omega));
    terms.add(multi_normal_lpdf<true>(y.head(3), y.tail(3), omega));
    get_lp(lp, terms).grad();
    return beta[0].adj();
  };
  const double first = gradient();
  const std::size_t before = heap_calls;
  const double again = gradient();
  EXPECT_EQ(heap_calls, before);
  EXPECT_EQ(again, first);
}

}  // namespace
}  // namespace stan::math
#endif
