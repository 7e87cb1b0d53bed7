// Times the gradient of each generalised linear model on the OpenCL device, against one read of its
// matrix.
//
//   glm_main [ELEMENTS]   the size of each matrix; 1e8 by default
#include <stan/math/names/distributions/glm.hpp>
#include <stan/math/names/matrix/reductions.hpp>
#include <stan/math/names/multivariate/categorical_glm.hpp>
#include <stan/math/names/multivariate/ordinal.hpp>
#include <stan/math/opencl/drivers.hpp>
#include <stan/math/tape/control.hpp>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <functional>
#include <string>
#include <vector>

namespace {

namespace math = stan::math;
using Eigen::Index;
using math::matrix_cl;
using math::to_matrix_cl;
using math::var;

double best_microseconds(const std::function<void()>& call) {
  call();
  double best = gemel::inf;
  for (int round = 0; round < 10; ++round) {
    const auto start = std::chrono::steady_clock::now();
    call();
    const auto took = std::chrono::steady_clock::now() - start;
    best = std::min(best, std::chrono::duration<double, std::micro>(took).count());
  }
  return best;
}

Eigen::ArrayXd ripple(Index size) {
  return Eigen::ArrayXd::NullaryExpr(
      size, [](Index i) { return static_cast<double>(i * 7919 % 2003) / 1001 - 1; });
}

// Outcomes from `least` to `most`, in no order.
matrix_cl<int> outcomes(Index rows, int least, int most) {
  const Eigen::ArrayXi n = least + ((ripple(rows) + 1) * 0.4999 * (most - least + 1)).cast<int>();
  return {{rows, 1}, n.data()};
}

auto weights(Index rows, Index cols = 1) {
  const Eigen::MatrixXd values = ripple(rows * cols).reshaped(rows, cols) / std::sqrt(rows);
  return to_matrix_cl(values.cast<var>());
}

struct Model {
  std::string name;
  std::function<var()> log_density;

  void gradient() const {
    const math::nested_rev_autodiff scope;
    log_density().grad();
  }
};

std::vector<Model> models(const matrix_cl<double>& x) {
  const matrix_cl<int> flags = outcomes(x.rows(), 0, 1);
  const matrix_cl<int> counts = outcomes(x.rows(), 0, 12);
  const matrix_cl<int> three = outcomes(x.rows(), 1, 3);
  const matrix_cl<int> five = outcomes(x.rows(), 1, 5);
  const matrix_cl<int> ten = outcomes(x.rows(), 1, 10);
  const Index k = x.cols();
  const auto categorical = [=](const matrix_cl<int>& y, Index classes) {
    return math::categorical_logit_glm_lpmf<true>(y, x, weights(classes), weights(k, classes));
  };
  return {
      {"normal_id",
       [=] { return math::normal_id_glm_lpdf<true>(counts, x, var(0.4), weights(k), var(1.7)); }},
      {"bernoulli_logit",
       [=] { return math::bernoulli_logit_glm_lpmf<true>(flags, x, var(0.4), weights(k)); }},
      {"binomial_logit",
       [=] { return math::binomial_logit_glm_lpmf<true>(counts, 12, x, var(0.4), weights(k)); }},
      {"poisson_log",
       [=] { return math::poisson_log_glm_lpmf<true>(counts, x, var(0.4), weights(k)); }},
      {"neg_binomial_2_log",
       [=] {
         return math::neg_binomial_2_log_glm_lpmf<true>(counts, x, var(0.4), weights(k), var(1.7));
       }},
      {"ordered_logistic, 5",
       [=] {
         const Eigen::VectorXd cuts = Eigen::VectorXd::LinSpaced(4, -1, 1);
         return math::ordered_logistic_glm_lpmf<true>(five, x, weights(k), cuts.cast<var>());
       }},
      {"categorical_logit, 3", [=] { return categorical(three, 3); }},
      {"categorical_logit, 10", [=] { return categorical(ten, 10); }}};
}

}  // namespace

int main(int argc, char** argv) try {
  if (gemel::opencl::device() == nullptr) {
    return 1;
  }
  gemel::opencl::force_device(true);
  const auto elements = static_cast<Index>(argc > 1 ? std::stod(argv[1]) : 1e8);
  const Eigen::ArrayXd values = ripple(elements);
  std::printf("%s\n%-22s %5s %9s %9s %6s %s\n", gemel::opencl::device()->name.c_str(),
              "Model, categories", "K", "N", "us", "GB/s", "of a plain sum's speed");
  for (const Index cols : {5, 20, 100, 300, 600, 1000}) {
    const matrix_cl<double> x({elements / cols, cols}, values.data());
    const double read = best_microseconds([&] { math::sum(x); });
    const auto bytes = static_cast<double>(x.size() * sizeof(double));
    for (const Model& model : models(x)) {
      const double time = best_microseconds([&] { model.gradient(); });
      const double speed = (bytes + static_cast<double>(x.rows() * sizeof(int))) / time;
      std::printf("%-22s %5td %9td %9.0f %6.0f %3.0f%%\n", model.name.c_str(), cols, x.rows(), time,
                  speed / 1000, 100 * speed * read / bytes);
    }
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
