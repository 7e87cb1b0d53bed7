// The model of regression.stan in C++, sampled by plain Hamiltonian Monte Carlo.
// It prints the draws as CSV. Built with STAN_OPENCL, it keeps its data on the device.
#include <stan/math.hpp>

#include <cmath>
#include <iostream>
#include <random>
#include <vector>

namespace math = stan::math;

namespace {

auto make_log_density() {
  constexpr int rows = 500;
  const Eigen::Vector3d true_beta(1, -0.5, 0);
  Eigen::MatrixXd data_x(rows, 3);
  std::vector<int> data_y(rows);
  for (int n = 1; n <= rows; ++n) {
    for (int k = 1; k <= 3; ++k) {
      data_x(n - 1, k - 1) = std::sin(n * (0.37 + 0.29 * k));
    }
    const double chance = math::inv_logit(0.3 + data_x.row(n - 1).dot(true_beta));
    data_y[n - 1] = std::fmod(0.618034 * n, 1) < chance ? 1 : 0;
  }
#ifdef STAN_OPENCL
  return [x = math::to_matrix_cl(data_x), y = math::to_matrix_cl(data_y)](const auto& theta) {
#else
  return [x = data_x, y = data_y](const auto& theta) {
#endif
    return math::normal_lpdf<true>(theta, 0, 2) +
           math::bernoulli_logit_glm_lpmf<true>(y, x, theta[0], theta.tail(3));
  };
}

struct State {
  Eigen::VectorXd position = Eigen::VectorXd::Zero(4);
  Eigen::VectorXd gradient;
  double log_density = 0;
};

}  // namespace

int main() try {
  const auto log_density = make_log_density();
  std::mt19937 rng(1);
  State state;
  math::gradient(log_density, state.position, state.log_density, state.gradient);
  std::cout << "alpha,beta.1,beta.2,beta.3\n";
  for (int draw = -200; draw < 1000; ++draw) {
    Eigen::VectorXd momentum =
        Eigen::VectorXd::NullaryExpr(4, [&] { return math::std_normal_rng(rng); });
    const double energy = momentum.squaredNorm() / 2 - state.log_density;
    constexpr double step = 0.04;
    State next = state;
    for (int leap = 0; leap < 5; ++leap) {
      momentum += step / 2 * next.gradient;
      next.position += step * momentum;
      math::gradient(log_density, next.position, next.log_density, next.gradient);
      momentum += step / 2 * next.gradient;
    }
    const double gain = momentum.squaredNorm() / 2 - next.log_density - energy;
    if (std::exponential_distribution<>()(rng) > gain) {
      state = next;
    }
    if (draw >= 0) {
      std::cout << state.position.format({6, Eigen::DontAlignCols, "", ","}) << '\n';
    }
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
