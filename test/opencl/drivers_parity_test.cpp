// The drivers and the element loop, at sizes that fill no pack or work group evenly.
#include <stan/math/names/distributions/bernoulli.hpp>
#include <stan/math/names/distributions/glm.hpp>
#include <stan/math/names/distributions/normal.hpp>
#include <stan/math/names/functions/operators.hpp>
#include <test/opencl/twin_calls.hpp>

#include <gtest/gtest.h>

#include <string>
#include <vector>

namespace gemel::test::twin_calls {
namespace {

TEST(MapDriverParity, VectorsAndScalars) {
  const auto f = [](auto put, const auto& x, const auto& a, const auto& y) {
    return math::fma(put(x), a, put(y));
  };
  for (const Index n : sizes) {
    expect_twins(sized("map_driver", "fma(vector, scalar, vector)", n), move, f, wave(n, 0), 1.5,
                 wave(n, 1));
  }
}

TEST(MapDriverParity, ChainThatUsesValuesTwice) {
  const auto f = [](auto put, const auto& x, const auto& y) {
    const auto first = put(x);
    const auto product = math::elt_multiply(first, put(y));
    return math::elt_multiply(math::elt_multiply(product, first), product);
  };
  for (const Index n : sizes) {
    expect_twins(sized("map_driver", "chained maps on var_value<matrix_cl>", n), resident, f,
                 wave(n, 0), wave(n, 1));
  }
  for (const Index rows : {1, 5, 33}) {
    expect_twins(sized("map_driver", "chained maps on matrices", rows * 7), resident, f,
                 wave(rows, 7, 0), wave(rows, 7, 1));
  }
  expect_twins(sized("map_driver", "matrices of different shapes", 6), resident, f, wave(2, 3, 0),
               wave(3, 2, 1));
}

TEST(SumDriverParity, ScalarParameters) {
  for (const Index n : sizes) {
    const VectorXd y = wave(n, 0);
    const auto f = [&](auto put, const auto& mu, const auto& sigma) {
      return math::normal_lpdf<true>(put(y), mu, sigma);
    };
    expect_twins(sized("sum_driver", "normal_lupdf(data | scalar, scalar)", n), move, f, 0.3, 1.7);
  }
}

TEST(SumDriverParity, VectorParameters) {
  const auto f = [](auto put, const auto& y, const auto& mu, const auto& sigma) {
    return 3 * math::normal_lpdf(put(y), put(mu), sigma);
  };
  for (const Index n : sizes) {
    expect_twins(sized("sum_driver", "normal_lpdf(vector | vector, scalar)", n), move, f,
                 wave(n, 0), wave(n, 1), 1.7);
    expect_twins(sized("sum_driver", "the same on var_value<matrix_cl>", n), resident, f,
                 wave(n, 0), wave(n, 1), 1.7);
  }
  expect_twins(sized("sum_driver", "an invalid scalar", 9), move, f, wave(9, 0), wave(9, 1), -1.0);
  expect_twins(sized("sum_driver", "unequal sizes", 9), move, f, wave(9, 0), wave(8, 1), 1.7);
}

// Integers and reals are read, a value is summed, and partials are stored.
TEST(ElementLoopParity, SumsStoresAndFirstFailure) {
  for (const Index n : sizes) {
    std::vector<int> y(n);
    for (Index i = 0; i < n; ++i) {
      y[i] = i % 3 == 0 ? 1 : 0;
    }
    const auto f = [&](auto put, const auto& logit) {
      return math::bernoulli_logit_lpmf(put(y), put(logit));
    };
    expect_twins(sized("element_loop", "bernoulli_logit_lpmf", n), move, f, wave(n, 0));
    if (n == 0) {
      continue;
    }
    for (const Index first : {Index{0}, n / 2, n - 1}) {
      VectorXd logit = wave(n, 0);
      logit[first] = logit[n - 1] = nan;
      expect_twins(sized("element_loop", "NaN from element " + std::to_string(first + 1), n), move,
                   f, logit);
    }
    y[n / 3] = 2;
    expect_twins(sized("element_loop", "an invalid integer", n), move, f, wave(n, 0));
  }
}

// Several threads share a transfer this long.
TEST(SumDriverParity, MillionsOfBytesOfPartials) {
  constexpr Index size = 600'001;
  const auto f = [](auto put, const auto& a) {
    const VectorXd y = wave(size, 0);
    const Eigen::VectorX<var> repeated = Eigen::VectorX<var>::Constant(size, a);
    return 3 * math::normal_lpdf<true>(put(y), put(math::multiply(a, y)), 2) +
           math::normal_lpdf<true>(put(y), put(repeated), 2);
  };
  expect_twins(sized("sum_driver", "partials for the host", size), move, f, 0.4);
}

void expect_wide_glm_twins(const std::string& kernel) {
  constexpr Index rows = 4501;  // more tiles than a large GPU has groups
  std::vector<int> y(rows);
  for (Index i = 0; i < rows; ++i) {
    y[i] = i % 3 == 0 ? 1 : 0;
  }
  for (const Index cols : {401, 1000}) {
    const MatrixXd x = wave(rows, cols, 0);
    const auto f = [&](auto put, const auto& beta) {
      return math::bernoulli_logit_glm_lpmf(put(y), put(x), 0.4, put(beta));
    };
    expect_twins(sized("glm_driver", std::to_string(cols) + " columns, " + kernel, rows), move, f,
                 VectorXd(wave(cols, 2) / std::sqrt(cols)));
  }
}

TEST(GlmDriverParity, WideMatricesOnThePortableKernel) {
  const bool was_allowed = opencl::are_vendor_kernels_allowed();
  opencl::allow_vendor_kernels(false);
  expect_wide_glm_twins("portable kernel");
  opencl::allow_vendor_kernels(was_allowed);
}

TEST(GlmDriverParity, WideMatricesWithPrefetches) {
  if (!opencl::uses_ptx()) {
    GTEST_SKIP() << "needs NVIDIA's prefetch instruction";
  }
  expect_wide_glm_twins("PTX prefetch kernel");
}

TEST(GlmDriverParity, ColumnsAndIntercepts) {
  for (const Index cols : {1, 5, 21, 101, 2100}) {
    for (const Index rows : {0, 1, 9, 257, 2311}) {
      MatrixXd x = wave(rows, cols, 0);
      std::vector<int> y(rows);
      for (Index i = 0; i < rows; ++i) {
        y[i] = i % 3 == 0 ? 1 : 0;
      }
      const auto f = [&](auto put, const auto& alpha, const auto& beta) {
        if constexpr (Real<Bare<decltype(alpha)>>) {
          return math::bernoulli_logit_glm_lpmf(put(y), put(x), alpha, put(beta));
        } else {
          return math::bernoulli_logit_glm_lpmf(put(y), put(x), put(alpha), put(beta));
        }
      };
      const auto with = [&](const std::string& what) {
        return sized("glm_driver", std::to_string(cols) + " columns, " + what, rows);
      };
      const VectorXd beta = wave(cols, 2) / std::sqrt(cols);
      expect_twins(with("one intercept"), move, f, 0.4, beta);
      expect_twins(with("a vector of intercepts"), move, f, wave(rows, 1), beta);
      if (rows == 257) {
        expect_twins(with("a weight too many"), move, f, 0.4, wave(cols + 1, 2));
        expect_twins(with("an infinite intercept"), move, f, inf, beta);
        x(200, cols - 1) = nan;
        expect_twins(with("NaN in the matrix"), move, f, 0.4, beta);
      }
    }
  }
}

}  // namespace
}  // namespace gemel::test::twin_calls
