// Compares each GLM with its plain density of alpha + x beta, summed a row at a time.
#include <stan/math/names/distributions/glm.hpp>
#include <stan/math/names/functions/operators.hpp>
#include <test/support/errors.hpp>
#include <test/support/fit.hpp>
#include <test/support/parity.hpp>

#include <string>

namespace gemel::test {
namespace {

namespace math = stan::math;
using Eigen::MatrixXd;
using Eigen::RowVectorXd;
using Eigen::VectorXd;

// Each model takes y, x, alpha, beta and a dispersion, which some ignore.
struct NormalId {
  static auto glm(const auto& y, const auto& x, const auto& a, const auto& b, const auto& sigma) {
    return math::normal_id_glm_lpdf(y, x, a, b, sigma);
  }
  static var plain(int y, var eta, var sigma) {
    return log_density<Normal, false>("", y, eta, sigma);
  }
};

struct Logistic {
  static auto glm(const auto& y, const auto& x, const auto& a, const auto& b, const auto&) {
    return math::bernoulli_logit_glm_lpmf(y, x, a, b);
  }
  static var plain(int y, var eta, var) { return log_density<BernoulliLogit, false>("", y, eta); }
};

struct LogLinear {
  static auto glm(const auto& y, const auto& x, const auto& a, const auto& b, const auto&) {
    return math::poisson_log_glm_lpmf(y, x, a, b);
  }
  static var plain(int y, var eta, var) { return log_density<PoissonLog, false>("", y, eta); }
};

struct Overdispersed {
  static auto glm(const auto& y, const auto& x, const auto& a, const auto& b, const auto& phi) {
    return math::neg_binomial_2_log_glm_lpmf(y, x, a, b, phi);
  }
  static var plain(int y, var eta, var phi) {
    return log_density<NegBinomial2Log, false>("", y, eta, phi);
  }
};

struct Grouped {
  static auto glm(const auto& y, const auto& x, const auto& a, const auto& b, const auto&) {
    return math::binomial_logit_glm_lpmf(y, 12, x, a, b);
  }
  static var plain(int y, var eta, var) {
    return log_density<BinomialLogit, false>("", y, 12, eta);
  }
};

MatrixXd wave(Index rows, Index cols, double phase) {
  MatrixXd x(rows, cols);
  for (Index i = 0; i < x.size(); ++i) {
    x(i) = std::sin(phase + 0.7 * static_cast<double>(i * i));
  }
  return x;
}

VectorXd wave(Index size, double phase) { return wave(size, 1, phase); }

template <class Model>
std::vector<int> outcomes(Index rows) {
  std::vector<int> y(rows);
  for (Index i = 0; i < rows; ++i) {
    y[i] = static_cast<int>(i * i % 11 % (std::is_same_v<Model, Logistic> ? 2 : 11));
  }
  return y;
}

// A scalar or a row vector stands for every row.
template <class T>
auto at_row(const T& x, Index i, Index j = 0) {
  if constexpr (Real<T>) {
    return x;
  } else if constexpr (Array<T>) {
    return x[i];
  } else {
    return x.coeff(RowVector<T> ? 0 : i, j);
  }
}

void expect_close(const std::vector<double>& got, const std::vector<double>& want) {
  ASSERT_EQ(got.size(), want.size());
  for (std::size_t i = 0; i < got.size(); ++i) {
    ASSERT_NEAR(got[i], want[i], 1e-11 * (1 + std::abs(want[i]))) << "entry " << i;
  }
}

// `call(f, args...)` passes y, x, alpha, beta and the dispersion to f. `args` are the parameters.
template <class Model, bool packed = false, class Call, class... Args>
void expect_plain(Index rows, Call call, const Args&... args) {
  const auto by_rows = [rows](const auto& y, const auto& x, const auto& alpha, const auto& beta,
                              const auto& dispersion) {
    var total = 0;
    for (Index i = 0; i < rows; ++i) {
      var eta = at_row(alpha, i);
      for (Index j = 0; j < x.cols(); ++j) {
        eta += at_row(x, i, j) * at_row(beta, j);
      }
      total += Model::plain(at_row(y, i), eta, at_row(dispersion, i));
    }
    return total;
  };
  const auto glm = [&](const auto&... p) {
    return call([](const auto&... all) { return Model::glm(all...); }, p...);
  };
  const auto plain = [&](const auto&... p) { return call(by_rows, p...); };
  std::vector<double> point;
  (flatten(args, point), ...);
  const Numbers want = weighted_gradient(flat_function<var>(plain, args...), point);
  const Numbers got = weighted_gradient(flat_function<var, packed>(glm, args...), point);
  expect_close(got.values, want.values);
  expect_close(got.gradient, want.gradient);
}

template <class>
class Glm : public testing::Test {};
using Models = testing::Types<NormalId, Logistic, LogLinear, Overdispersed, Grouped>;
TYPED_TEST_SUITE(Glm, Models, );

// A tile has 64 or 128 rows, in strips of 1 to 8 packs.
TYPED_TEST(Glm, MatchesThePlainDensity) {
  for (const auto& shape : {std::pair{0, 3}, {1, 1}, {3, 0}, {15, 3}, {515, 130}, {4099, 5}}) {
    const Index rows = shape.first;
    SCOPED_TRACE(rows);
    const MatrixXd x = wave(rows, shape.second, 0);
    const VectorXd beta = wave(shape.second, 2) / 5;
    const auto y = outcomes<TypeParam>(rows);
    const auto call = [&](auto f, const auto&... p) { return f(y, x, p...); };
    expect_plain<TypeParam>(rows, call, 0.4, beta, 1.7);
    expect_plain<TypeParam>(rows, call, wave(rows, 1), beta, 1.7);
    expect_plain<TypeParam, true>(rows, call, wave(rows, 1), beta, 1.7);
  }
}

TYPED_TEST(Glm, TakesARowOrAParameterAsTheMatrix) {
  const auto y = outcomes<TypeParam>(11);
  const auto call = [&](auto f, const auto&... p) { return f(y, p...); };
  const RowVectorXd row = wave(1, 3, 0);
  expect_plain<TypeParam>(11, call, wave(11, 3, 0), 0.4, wave(3, 2), 1.7);
  expect_plain<TypeParam, true>(11, call, wave(11, 3, 0), wave(11, 1), wave(3, 2), 1.7);
  expect_plain<TypeParam>(11, call, row, wave(11, 1), wave(3, 2), 1.7);
}

TYPED_TEST(Glm, NamesWhatIsWrong) {
  MatrixXd x = wave(3000, 3, 0);
  const auto y = outcomes<TypeParam>(3000);
  const auto run = [&](const std::vector<int>& n, const VectorXd& alpha, const VectorXd& beta) {
    return [=, &x] {
      const math::nested_rev_autodiff scope;
      TypeParam::glm(n, x, alpha.cast<var>().eval(), beta.cast<var>().eval(), var(1.7));
    };
  };
  const auto expect_rejected = [](const auto& call, const char* text) {
    EXPECT_PRED_FORMAT2(testing::IsSubstring, text, message_of<std::domain_error>(call));
  };
  VectorXd alpha = wave(3000, 1);
  VectorXd beta = wave(3, 2);
  EXPECT_THROW(run({0, 1}, alpha, beta)(), std::invalid_argument);
  EXPECT_THROW(run(y, wave(2999, 1), beta)(), std::invalid_argument);
  EXPECT_THROW(run(y, alpha, wave(4, 2))(), std::invalid_argument);
  x(2500, 1) = nan;
  expect_rejected(run(y, alpha, beta), "matrix of independent variables[2501] is nan");
  x(17, 2) = inf;
  expect_rejected(run(y, alpha, beta), "matrix of independent variables[18] is ");
  alpha[2100] = inf;
  expect_rejected(run(y, alpha, beta), "Intercept[2101] is inf");
  beta[1] = -inf;
  expect_rejected(run(y, alpha, beta), "Weight vector[2] is -inf");
}

// The driver is the same for every model, so one stands for all in these mixes.
TEST(GlmMixes, DataAndParameters) {
  constexpr Index rows = 2051;
  const MatrixXd x = wave(rows, 2, 0);
  const RowVectorXd row = x.row(0);
  const VectorXd alpha = wave(rows, 1);
  const VectorXd beta = wave(2, 2);
  const VectorXd sigma = wave(rows, 3).array() + 2;
  const auto y = outcomes<NormalId>(rows);
  expect_plain<NormalId>(rows, [&](auto f, const auto& s) { return f(y, x, 0.4, beta, s); }, sigma);
  expect_plain<NormalId>(rows, [&](auto f, const auto& a) { return f(3, x, a, beta, sigma); }, 0.4);
  expect_plain<NormalId>(rows, [&](auto f, const auto& b) { return f(y, x, alpha, b, 1.7); }, beta);
  expect_plain<NormalId>(rows, [&](auto f, const auto& b) { return f(y, row, 0.4, b, 1.7); }, beta);
}

TEST(GlmMixes, ForwardModeAndAParameterAsTheOutcome) {
  const MatrixXd x = wave(5, 2, 0);
  expect_gradient(
      [&](const auto& y, const auto&... p) { return math::normal_id_glm_lpdf(y, x, p...); },
      wave(5, 4), 0.4, wave(2, 2), 1.7);
}

// The expected sums are those that Stan Math drops.
TEST(GlmMixes, DropsTermsOfDataAlone) {
  const math::nested_rev_autodiff scope;
  const MatrixXd x{{0.5}, {0.7}};
  const VectorXd fixed{{0.3}};
  const Eigen::Matrix<var, Dynamic, 1> beta = fixed.cast<var>();
  const std::vector n{3, 5};
  const auto normal = [&](const auto&... p) {
    return math::normal_id_glm_lpdf(n, x, 3.7, p...) -
           math::normal_id_glm_lpdf<true>(n, x, 3.7, p...);
  };
  const auto overdispersed = [&](const auto&... p) {
    return math::neg_binomial_2_log_glm_lpmf(n, x, 3.7, p...) -
           math::neg_binomial_2_log_glm_lpmf<true>(n, x, 3.7, p...);
  };
  const std::vector trials{7, 9};
  expect_close(
      {normal(beta, 2.1).val(), normal(fixed, var(2.1)).val(), overdispersed(beta, 2.1).val(),
       overdispersed(fixed, var(2.1)).val(), overdispersed(beta, var(2.1)).val(),
       math::poisson_log_glm_lpmf(n, x, 3.7, fixed) -
           math::poisson_log_glm_lpmf<true>(n, x, 3.7, beta).val(),
       math::binomial_logit_glm_lpmf(n, trials, x, 3.7, fixed) -
           math::binomial_logit_glm_lpmf<true>(n, trials, x, 3.7, beta).val()},
      {-3.32175175587, -1.83787706641, 6.54306780662, 24.520748788, -6.57925121201, -6.57925121201,
       8.39162996844});
  EXPECT_EQ(math::neg_binomial_2_log_glm_lpmf<true>(n, x, 3.7, fixed, 2.1), 0);
}

TEST(bernoulli_logit_glm_rng, FitsEachRow) {
  const MatrixXd x = wave(3, 2, 0);
  const VectorXd alpha = wave(3, 1);
  const VectorXd beta = 2 * wave(2, 2);
  for (Index i = 0; i < 3; ++i) {
    const RowVectorXd row = x.row(i);
    const auto cdf = [&](double n) { return n == 0 ? inv_logit(-alpha[i] - row.dot(beta)) : 1.0; };
    expect_fit([&](Rng& rng) { return math::bernoulli_logit_glm_rng(x, alpha, beta, rng).at(i); },
               cdf, true);
    expect_fit([&](Rng& rng) { return math::bernoulli_logit_glm_rng(row, alpha, beta, rng).at(i); },
               cdf, true);
  }
  Rng rng;
  EXPECT_THROW(math::bernoulli_logit_glm_rng(x, beta, beta, rng), std::invalid_argument);
  EXPECT_THROW(math::bernoulli_logit_glm_rng(MatrixXd(inf * x), alpha, beta, rng),
               std::domain_error);
}

}  // namespace
}  // namespace gemel::test
