// Compares the densities of categories, and their regressions, with their twins on the device.
#include <stan/math/names/functions/operators.hpp>
#include <stan/math/names/multivariate/categorical_glm.hpp>
#include <stan/math/names/multivariate/ordinal.hpp>
#include <stan/math/opencl/twins/categories.hpp>
#include <test/opencl/twin_calls.hpp>

namespace gemel::test::twin_calls {
namespace {

std::vector<int> some_categories(Index rows, Index categories) {
  std::vector<int> y(rows);
  for (Index i = 0; i < rows; ++i) {
    y[i] = 1 + static_cast<int>((i + i * i % 211) % categories);
  }
  return y;
}

VectorXd some_cut_points(Index size) { return VectorXd::LinSpaced(size, -2, 1.5); }

// stanc passes the integers of transformed data in a matrix_cl<double>.
template <class Put>
auto as_transformed_data(Put put, const std::vector<int>& y) {
  if constexpr (OnDevice<decltype(put(y))>) {
    math::matrix_cl<double> reals;
    reals = put(y);
    return reals;
  } else {
    return y;
  }
}

// Past 100 cut points, the host gathers them for the kernel.
TEST(OrdinalParity, SharedCutPoints) {
  for (const auto& [rows, cuts] : {std::pair{0, 4}, {1, 0}, {9, 4}, {2311, 4}, {257, 120}}) {
    std::vector<int> y = some_categories(rows, cuts + 1);
    const auto logistic = [&](auto put, const auto& lambda, const auto& c) {
      return math::ordered_logistic_lpmf(put(y), put(lambda), put(c));
    };
    const auto probit = [&](auto put, const auto& lambda, const auto& c) {
      return math::ordered_probit_lpmf(put(y), lambda, put(c));
    };
    const std::string what = std::to_string(cuts) + " cut points";
    const VectorXd c = some_cut_points(cuts);
    VectorXd lambda = 30 * wave(rows, 1);
    expect_twins(sized("ordered_logistic_lpmf", what, rows), move, logistic, lambda, c);
    if (cuts < 100) {
      expect_twins(sized("ordered_probit_lpmf", what, rows), move, probit, 0.3, c);
    }
    if (rows == 9) {
      expect_twins(sized("cut_points", "valid", rows), move, logistic, lambda, c);
      expect_twins(sized("cut_points", "out of order", rows), move, logistic, lambda, VectorXd(-c));
      lambda[7] = inf;
      expect_twins(sized("cut_points", "an infinite location", rows), move, logistic, lambda, c);
      y[5] = 6;
      expect_twins(sized("cut_points", "an unknown category", rows), move, probit, 0.3, c);
    }
  }
}

TEST(OrdinalParity, CutPointsForEachOutcome) {
  const std::vector<int> y = some_categories(3, 3);
  const auto f = [&](auto put, const auto& lambda, const auto& c) {
    return math::ordered_logistic_lpmf(put(y), put(lambda), c);
  };
  expect_twins(sized("ordered_logistic_lpmf", "an array of cut points", 3), move, f, wave(3, 1),
               std::vector{some_cut_points(2), some_cut_points(4), some_cut_points(3)});
}

TEST(OrdinalParity, Regression) {
  const char* const name = "ordered_logistic_glm_lpmf";
  for (const auto& [rows, cols, cuts] :
       {std::array{0, 5, 4}, {9, 5, 4}, {2311, 37, 4}, {257, 5, 120}}) {
    MatrixXd x = wave(rows, cols, 0);
    const std::vector<int> y = some_categories(rows, cuts + 1);
    const auto f = [&](auto put, const auto& beta, const auto& c) {
      return math::ordered_logistic_glm_lpmf<true>(as_transformed_data(put, y), put(x), put(beta),
                                                   put(c));
    };
    const std::string what = std::to_string(cols) + " columns, " + std::to_string(cuts) + " cuts";
    const VectorXd c = some_cut_points(cuts);
    expect_twins(sized(name, what, rows), move, f, wave(cols, 2), c);
    if (rows == 9) {
      expect_twins(sized(name, "a weight too many", rows), move, f, wave(cols + 1, 2), c);
      x(4, 2) = nan;
      expect_twins(sized(name, "NaN in the matrix", rows), move, f, wave(cols, 2), c);
    }
  }
}

// With many weights, the products and the rows take separate kernels.
TEST(CategoricalParity, Regression) {
  const char* const name = "categorical_logit_glm_lpmf";
  for (const auto& [rows, cols, classes] :
       {std::array{0, 2, 3}, {1, 2, 1}, {9, 2, 3}, {2311, 21, 3}, {257, 300, 17}}) {
    MatrixXd x = wave(rows, cols, 0);
    std::vector<int> y = some_categories(rows, classes);
    const auto f = [&](auto put, const auto& alpha, const auto& beta) {
      return math::categorical_logit_glm_lpmf<true>(put(y), put(x), put(alpha), put(beta));
    };
    const std::string what = std::to_string(cols) + " x " + std::to_string(classes) + " weights";
    const VectorXd alpha = wave(classes, 1);
    const MatrixXd beta = wave(cols, classes, 2);
    expect_twins(sized(name, what, rows), move, f, alpha, beta);
    if (rows == 9) {
      const auto of_matrix = [&](auto put, const auto& parameters) {
        return math::categorical_logit_glm_lpmf(2, put(parameters), alpha, beta);
      };
      expect_twins(sized(name, "a matrix of parameters", rows), move, of_matrix, x);
      expect_twins(sized(name, "an intercept too many", rows), move, f, wave(4, 1), beta);
      x(4, 1) = inf;
      expect_twins(sized(name, "infinity in the matrix", rows), move, f, alpha, beta);
      y[5] = 0;
      expect_twins(sized(name, "an unknown category", rows), move, f, alpha, beta);
    }
  }
}

VectorXd some_probabilities(Index size) {
  const VectorXd weights = wave(size, 1).array().exp();
  return weights / weights.sum();
}

TEST(CountsParity, Categorical) {
  for (const auto& [rows, size] : {std::pair{0, 3}, {9, 1}, {9, 3}, {2311, 257}}) {
    std::vector<int> y = some_categories(rows, size);
    const auto plain = [&](auto put, const auto& p) { return math::categorical_lpmf(put(y), p); };
    const auto logit = [&](auto put, const auto& p) {
      return math::categorical_logit_lpmf<true>(put(y), put(p)) +
             math::categorical_logit_lpmf<true>(1, put(p));
    };
    const std::string what = std::to_string(size) + " categories";
    const VectorXd theta = some_probabilities(size);
    expect_twins(sized("categorical_lpmf", what, rows), move, plain, theta);
    expect_twins(sized("categorical_logit_lpmf", what, rows), move, logit, wave(size, 1));
    if (rows == 9 && size == 3) {
      const auto with = [](const char* label) { return sized("category_counts", label, 9); };
      expect_twins(with("a tie, and an impossible category"), move, logit, VectorXd{{2, 2, -inf}});
      expect_twins(with("infinite log odds"), move, logit, VectorXd{{2, inf, 0}});
      expect_twins(with("not a simplex"), move, plain, VectorXd(2 * theta));
      expect_twins(with("a negative probability"), move, plain, VectorXd{{-0.5, 1, 0.5}});
      y[5] = 4;
      expect_twins(with("an unknown category"), move, plain, theta);
    }
  }
}

// Totals from 2,048 up take other formulas.
TEST(CountsParity, MultinomialAndDirichlet) {
  for (const auto& [size, total] : {std::pair{1, 7.0}, {9, 12.0}, {257, 1e6}}) {
    const VectorXd theta = some_probabilities(size);
    VectorXd alpha = total * theta.array() + 0.3;
    std::vector<int> n(size);
    for (Index k = 0; k < size; ++k) {
      n[k] = k == 5 ? 0 : static_cast<int>(alpha[k]);
    }
    const auto plain = [&](auto put, const auto& p) { return math::multinomial_lpmf(put(n), p); };
    const auto logit = [&](auto put, const auto& p) {
      return math::multinomial_logit_lpmf(n, put(p));
    };
    const auto mixed = [&](auto put, const auto& a) {
      return math::dirichlet_multinomial_lpmf(put(n), put(a));
    };
    const auto dirichlet = [](auto put, const auto& p, const auto& a) {
      return math::dirichlet_lpdf(put(p), put(a));
    };
    const auto compare = [&](const std::string& what) {
      const Index count = theta.size();
      expect_twins(sized("multinomial_lpmf", what, count), move, plain, theta);
      expect_twins(sized("multinomial_logit_lpmf", what, count), move, logit,
                   VectorXd(theta.array().log()));
      expect_twins(sized("dirichlet_multinomial_lpmf", what, count), move, mixed, alpha);
      expect_twins(sized("dirichlet_lpdf", what, count), move, dirichlet, theta, alpha);
    };
    compare("a total near " + to_text(total));
    if (size == 9) {
      alpha[3] = 0;
      compare("a prior size of 0");
      n[2] = -1;
      compare("a negative count");
      n.pop_back();
      alpha.conservativeResize(8);
      compare("unequal sizes");
    }
  }
}

}  // namespace
}  // namespace gemel::test::twin_calls
