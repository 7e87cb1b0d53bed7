// Times a matrix product, and the gradient of bench/programs/gp_marginal.stan, on the device.
//
//   make bench-algebra [N=4096]
#include <stan/math.hpp>

#include <chrono>
#include <cstdio>
#include <string>

namespace {

using namespace stan::math;

// The best of several calls, after one that builds the kernels.
double best_microseconds(const auto& call) {
  double best = INFINITY;
  for (int i = 0; i < 8; ++i) {
    const auto start = std::chrono::steady_clock::now();
    call();
    gemel::opencl::finish_queue();
    const std::chrono::duration<double, std::micro> taken =
        std::chrono::steady_clock::now() - start;
    best = std::min(best, taken.count());
  }
  return best;
}

void time_product(Eigen::Index n, const char* kernel) {
  const auto a = to_matrix_cl(Eigen::MatrixXd::Random(n, n).eval());
  const auto b = to_matrix_cl(Eigen::MatrixXd::Random(n, n).eval());
  const double taken = best_microseconds([&] { multiply(a, b); });
  std::printf("product, %s kernel: %.0f us, %.1f TFLOP/s\n", kernel, taken,
              2e-6 * std::pow(n, 3) / taken);
}

void time_gp(const char* where, const auto& x, const auto& y, const auto& mu) {
  const auto density = [&](const auto& p) {
    const auto l = cholesky_decompose(add_diag(gp_exp_quad_cov(x, p[0], p[1]), square(p[2])));
    return multi_normal_cholesky_lpdf<true>(y, mu, l);
  };
  const Eigen::VectorXd point{{1.2, 0.9, 0.5}};
  double value = 0;
  Eigen::VectorXd slopes;
  const double taken = best_microseconds([&] { gradient(density, point, value, slopes); });
  std::printf("GP gradient, %s: %.0f us; %.12g, gradient %.12g %.12g %.12g\n", where, taken, value,
              slopes[0], slopes[1], slopes[2]);
}

}  // namespace

int main(int argc, char** argv) try {
  const int n = argc > 1 ? std::stoi(argv[1]) : 4096;
  const gemel::opencl::DeviceInfo* const device = gemel::opencl::device();
  if (device == nullptr) {
    return 1;
  }
  std::printf("%s, N = %d\n", device->name.c_str(), n);
  if (device->has_mma) {
    time_product(n, "PTX mma");
  }
  gemel::opencl::allow_vendor_kernels(false);
  time_product(n, "portable");
  gemel::opencl::allow_vendor_kernels(true);

  const std::vector<double> x = linspaced_array(n, 0, 50);
  const Eigen::VectorXd y = sin(to_vector(x));
  const Eigen::VectorXd mu = Eigen::VectorXd::Zero(n);
  time_gp("matrix_cl", to_matrix_cl(x), to_matrix_cl(y), to_matrix_cl(mu));
  time_gp("host matrices", x, y, mu);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
