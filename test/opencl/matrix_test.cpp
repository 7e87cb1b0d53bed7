#include <stan/math/names/distributions/glm.hpp>
#include <stan/math/names/functions/operators.hpp>
#include <stan/math/names/functions/power.hpp>
#include <stan/math/names/matrix/decompositions.hpp>
#include <stan/math/names/matrix/division.hpp>
#include <stan/math/opencl/deferrals.hpp>
#include <stan/math/opencl/drivers.hpp>
#include <stan/math/opencl/opencl_context.hpp>
#include <test/support/parity.hpp>
#include <test/support/samples.hpp>

#include <array>

namespace gemel::test {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;
using opencl::DeviceVar;
using stan::math::cholesky_decompose;
using stan::math::from_matrix_cl;
using stan::math::multiply;
using stan::math::to_matrix_cl;

MatrixXd positive_definite(Index size) {
  const MatrixXd root = scattered_numbers(size, size);
  return root.lazyProduct(root.transpose()) + MatrixXd::Identity(size, size);
}

std::string shape_text(const MatrixXd& x) {
  return std::to_string(x.rows()) + " x " + std::to_string(x.cols());
}

template <class F>
void expect_data_parity(const ParityCase& parity, const F& f, const auto&... args) {
  const auto numbers = [](const MatrixXd& x) { return Numbers{{x.data(), x.data() + x.size()}}; };
  expect_parity(
      parity, [&] { return numbers(f(args...)); },
      [&] { return numbers(from_matrix_cl(f(to_matrix_cl(args)...))); });
}

constexpr auto times = [](const auto& a, const auto& b) { return multiply(a, b); };
constexpr auto factor = [](const auto& a) { return cholesky_decompose(a); };

void compare_product(const MatrixXd& a, const MatrixXd& b, const std::string& note = "") {
  ParityCase parity{.name = "multiply",
                    .label = shape_text(a) + " by " + shape_text(b) + note,
                    .x = static_cast<double>(a.size() * b.cols()),
                    .axis = "terms",
                    .tolerance = 1e-12,
                    .gradient_tolerance = 1e-11,
                    .floor = 1,
                    .empty = a.size() * b.size() == 0};
  expect_parity(
      parity, times,
      [](const auto& x, const auto& y) {
        return from_matrix_cl(multiply(to_matrix_cl(x), DeviceVar(to_matrix_cl(y))));
      },
      a, b);
  parity.label += ", data";
  expect_data_parity(parity, times, a, b);
}

void compare_factor(const MatrixXd& a, const std::string& note = "") {
  ParityCase parity{.name = "cholesky_decompose",
                    .label = shape_text(a) + note,
                    .x = static_cast<double>(a.rows()),
                    .tolerance = 1e-12,
                    .gradient_tolerance = 1e-10,
                    .floor = 1,
                    .empty = a.size() == 0};
  expect_parity(
      parity, factor,
      [](const auto& x) { return from_matrix_cl(cholesky_decompose(to_matrix_cl(x))); }, a);
  parity.label += ", data";
  expect_data_parity(parity, factor, a);
}

TEST(MultiplyParity, SmallShapes) {
  const std::vector<std::array<Index, 3>> shapes{
      {0, 0, 0},  {0, 3, 2},  {3, 0, 2},   {3, 2, 0},   {1, 1, 1},   {1, 9, 1},  {9, 1, 5},
      {1, 7, 11}, {37, 5, 1}, {3, 300, 1}, {2, 131, 3}, {17, 19, 9}, {67, 3, 66}};
  for (const auto& [rows, depth, cols] : shapes) {
    compare_product(scattered_numbers(rows, depth), scattered_numbers(depth, cols, 2));
  }
}

void compare_large_products(const std::string& kernel) {
  const std::vector<std::array<Index, 3>> shapes{{128, 128, 128}, {257, 259, 263},  {5, 3001, 7},
                                                 {9001, 3, 1},    {1, 9001, 1},     {1, 300, 517},
                                                 {517, 300, 1},   {1931, 261, 1801}};
  for (const auto& [rows, depth, cols] : shapes) {
    // The last fills a large GPU with large tiles.
    if (rows * cols < 100'000 || opencl::device()->compute_units > 32) {
      compare_product(scattered_numbers(rows, depth), scattered_numbers(depth, cols, 2), kernel);
    }
  }
}

TEST(MultiplyParity, LargeShapesOnThePortableKernel) {
  const bool was_allowed = opencl::are_vendor_kernels_allowed();
  opencl::allow_vendor_kernels(false);
  compare_large_products(", portable kernel");
  opencl::allow_vendor_kernels(was_allowed);
}

TEST(MultiplyParity, LargeShapesOnTensorCores) {
  if (!opencl::uses_ptx()) {
    GTEST_SKIP() << "needs NVIDIA's matrix instruction for doubles";
  }
  compare_large_products(", PTX mma kernel");
}

TEST(MultiplyParity, SmallSpecialValuesAndWrongSizes) {
  for (const double special : {nan, inf, -inf}) {
    for (const Index cols : {1, 5}) {
      MatrixXd a = scattered_numbers(6, 3);
      MatrixXd b = scattered_numbers(3, cols, 2);
      a(5, 2) = special;
      compare_product(a, b, ", " + to_text(special) + " on the left");
      b(2, 0) = 0;
      b(0, cols - 1) = special;
      compare_product(a, b, ", " + to_text(special) + " on both sides");
    }
  }
  compare_product(scattered_numbers(2, 3), scattered_numbers(2, 3), ", wrong sizes");
}

TEST(MultiplyParity, SmallMixesOfOperands) {
  const MatrixXd a = scattered_numbers(5, 5);
  const MatrixXd b = scattered_numbers(5, 5, 2);
  const auto compare = [&](const char* label, const auto& host, const auto& device) {
    expect_parity(
        {.name = "multiply", .label = label, .x = 125, .axis = "terms", .floor = 1}, host,
        [&](const auto& x) { return from_matrix_cl(device(x)); }, a);
  };
  compare(
      "host parameters by device data", [&](const auto& x) { return multiply(x, b); },
      [&](const auto& x) { return multiply(x, to_matrix_cl(b)); });
  compare(
      "host data by device parameters", [&](const auto& x) { return multiply(b, x); },
      [&](const auto& x) { return multiply(b, DeviceVar(to_matrix_cl(x))); });
  compare(
      "a cube, which uses one variable three times",
      [](const auto& x) { return multiply(multiply(x, x), x); },
      [](const auto& x) {
        const DeviceVar y = to_matrix_cl(x);
        return multiply(multiply(y, y), y);
      });
  compare(
      "parameters by integers",
      [](const auto& x) { return multiply(x, VectorXd{{1, 2, 3, 4, 5}}); },
      [](const auto& x) { return multiply(x, to_matrix_cl(std::vector{1, 2, 3, 4, 5})); });
}

TEST(CholeskyParity, SmallSizes) {
  for (const Index size : {0, 1, 2, 7, 32, 33, 67}) {
    compare_factor(positive_definite(size));
  }
}

TEST(CholeskyParity, LargeSizes) {
  for (const Index size : {64, 97, 256, 331}) {
    compare_factor(positive_definite(size));
  }
}

TEST(CholeskyParity, SmallInvalidInput) {
  const auto changed = [](Index i, Index j, double value) {
    MatrixXd a = positive_definite(35);
    a(i, j) = value;
    return a;
  };
  compare_factor(scattered_numbers(2, 3), ", not square");
  compare_factor(changed(3, 34, 99), ", not symmetric");
  compare_factor(changed(34, 34, -1), ", indefinite at the last pivot");
  compare_factor(changed(0, 0, 0), ", indefinite at the first pivot");
  compare_factor(MatrixXd::Constant(2, 2, 49), ", singular");
  compare_factor(changed(1, 33, nan), ", NaN above the diagonal");
  compare_factor(changed(33, 1, -inf), ", -inf below the diagonal");
  compare_factor(changed(34, 34, inf), ", inf on the diagonal");
  compare_factor(MatrixXd::Constant(1, 1, nan), ", NaN");
}

TEST(CholeskyParity, SmallChainOnTheDevice) {
  const auto square_of_factor = [](const auto& a) {
    const auto l = cholesky_decompose(a);
    return multiply(l, multiply(a, l));
  };
  expect_parity(
      {.name = "cholesky_decompose", .label = "inside products", .x = 9, .floor = 1},
      square_of_factor,
      [&](const auto& a) { return from_matrix_cl(square_of_factor(DeviceVar(to_matrix_cl(a)))); },
      positive_definite(9));
}

// Host matrices, as a Stan program has them.
void compare_handover(const char* name, const std::string& what, const auto& f,
                      const auto&... args) {
  const auto handed_over = [&](const auto&... x) {
    opencl::allow_handover(true);
    return f(x...);
  };
  expect_parity({.name = name, .label = "handed over by the CPU: " + what, .x = 141, .floor = 1}, f,
                handed_over, args...);
}

TEST(HandoverParity, ProductsFactorsAndSolves) {
  const MatrixXd a = positive_definite(141);
  compare_handover("multiply", "141 x 133 by 133 x 3", times, scattered_numbers(141, 133),
                   scattered_numbers(133, 3, 2));
  compare_handover("cholesky_decompose", "141 x 141", factor, a);
  compare_handover("cholesky_decompose", "indefinite", factor, MatrixXd(-a));
  const auto mirrored = [](const auto& x) {
    return factor(Eigen::MatrixX<var>(x.template selfadjointView<Eigen::Lower>()));
  };
  compare_handover("cholesky_decompose", "each variable twice", mirrored, a);
  const auto both_sides = [](const auto& x, const auto& y) {
    return stan::math::mdivide_right(stan::math::mdivide_left_tri_low(x, y), x);
  };
  compare_handover("mdivide_left_tri_low", "triangular solves of every kind", both_sides, a,
                   scattered_numbers(141, 141, 2));
}

TEST(DeviceMatrices, TheCpuKeepsItsWorkFromADeviceThatIsNoGpu) {
  const std::size_t launches = opencl::launch_count();
  const MatrixXd a = scattered_numbers(400, 400);
  EXPECT_NEAR(multiply(a, a)(3, 5), a.row(3).dot(a.col(5)), 1e-11);
  EXPECT_EQ(
      opencl::launch_count() > launches,
      (opencl::device()->is_gpu || opencl::is_device_forced()) && !opencl::is_deferred("multiply"));
}

TEST(DeviceMatrices, ADeferredPairRunsTheCpuCode) {
  const MatrixXd a = positive_definite(141);
  const MatrixXd b = scattered_numbers(141, 1001, 2);  // too large for a copy to stay on the host
  const std::vector<double> x(a.data(), a.data() + a.size());
  const auto host = [&](const auto& y) { return multiply(cholesky_decompose(y), b); };
  const auto device = [&](const auto& y) {
    return from_matrix_cl(
        multiply(cholesky_decompose(DeviceVar(to_matrix_cl(y))), to_matrix_cl(b)));
  };
  const auto before = opencl::deferrals();
  const bool was_forced = opencl::is_device_forced();
  opencl::deferrals().emplace("multiply", "a test");
  opencl::force_device(true);
  const std::size_t launches = opencl::launch_count();
  const Numbers wanted = weighted_gradient(flat_function<var>(host, a), x);
  const Numbers found = weighted_gradient(flat_function<var>(device, a), x);
  EXPECT_EQ(found.values, wanted.values);
  EXPECT_EQ(found.gradient, wanted.gradient);
  opencl::deferrals() = before;
  opencl::deferrals().emplace("cholesky_decompose", "a test");
  EXPECT_EQ(from_matrix_cl(factor(to_matrix_cl(a))), factor(a));
  EXPECT_EQ(opencl::launch_count(), launches);
  opencl::deferrals() = before;
  opencl::force_device(was_forced);
}

TEST(GlmParity, MatrixOfParameters) {
  const std::vector y{0, 1, 1, 0, 1, 0, 0};
  const auto density = [&](const auto& x, const auto& alpha, const auto& beta) {
    return stan::math::bernoulli_logit_glm_lpmf<false>(y, x, alpha, beta);
  };
  const auto compare = [&](const char* label, const auto& alpha, const VectorXd& beta) {
    expect_parity(
        {.name = "glm_driver", .label = std::string("a matrix of parameters, ") + label, .x = 7},
        density,
        [&](const auto& x, const auto&... rest) { return density(to_matrix_cl(x), rest...); },
        scattered_numbers(7, 3), alpha, beta);
  };
  compare("one intercept", 0.3, scattered_numbers(3, 1, 2));
  compare("an intercept for each row", VectorXd(scattered_numbers(7, 1, 3)),
          scattered_numbers(3, 1, 2));
  compare("too few weights", 0.3, scattered_numbers(2, 1, 2));
  compare("an infinite weight", 0.3, VectorXd{{1, inf, 2}});
  compare("a NaN intercept", nan, scattered_numbers(3, 1, 2));
}

TEST(DeviceMatrices, ResultsKeepTheirKind) {
  const auto row = to_matrix_cl(Eigen::RowVectorXd{{1, 2, 3}});
  EXPECT_TRUE(multiply(to_matrix_cl(scattered_numbers(3, 2)), to_matrix_cl(scattered_numbers(2, 1)))
                  .is_matrix());
  const auto powers = stan::math::pow(std::vector{1, 2, 3}, row);
  EXPECT_TRUE(powers.is_row_vector());
  EXPECT_TRUE(from_matrix_cl(powers).isApprox(MatrixXd{{1, 4, 27}}));
}

TEST(DeviceMatrices, SmallWorkStaysOnTheHost) {
  const bool was_forced = opencl::is_device_forced();
  opencl::force_device(false);
  const std::size_t launches = opencl::launch_count();
  const MatrixXd a = positive_definite(5);
  const auto chain = [&](const auto& x, const auto& data) {
    return multiply(cholesky_decompose(x), data);
  };
  const auto host = [&](const auto& x) { return chain(x, a); };
  const auto device = [&](const auto& x) {
    return from_matrix_cl(chain(to_matrix_cl(x), to_matrix_cl(a)));
  };
  const std::vector<double> x(a.data(), a.data() + a.size());
  EXPECT_EQ(device(a), host(a));
  EXPECT_EQ(weighted_gradient(flat_function<var>(device, a), x).gradient,
            weighted_gradient(flat_function<var>(host, a), x).gradient);
  EXPECT_EQ(opencl::launch_count(), launches);
  opencl::force_device(was_forced);
}

TEST(DeviceMatrices, ADriverForTheCpuGetsLessWorkThanAGpu) {
  const bool was_forced = opencl::is_device_forced();
  opencl::force_device(false);
  EXPECT_FALSE(opencl::runs_on_device(false, 30e3, 0.0));
  EXPECT_EQ(opencl::runs_on_device(false, 300e3, 0.0), opencl::device()->is_gpu);
  EXPECT_TRUE(opencl::runs_on_device(false, 3e6, 0.0));
  opencl::force_device(was_forced);
}

TEST(DeviceMatrices, LargeWorkGoesToTheDeviceAndRepeatsExactly) {
  const auto a = to_matrix_cl(positive_definite(260));
  const std::size_t launches = opencl::launch_count();
  const auto result = [&] { return from_matrix_cl(multiply(cholesky_decompose(a), a)); };
  EXPECT_EQ(result(), result());
  EXPECT_EQ(opencl::launch_count() == launches, opencl::is_deferred("multiply"));
}

// other_drivers_test.py also runs this where there is no usable device.
TEST(DeviceMatrices, LargeWorkIsRightWithOrWithoutADevice) {
  const MatrixXd x = scattered_numbers(70'001, 2);
  const std::vector<int> y(x.rows(), 1);
  const auto gradient = [&](const auto& data) {
    const auto f = [&](const auto& beta) {
      return stan::math::bernoulli_logit_glm_lpmf<false>(y, data, 0.3, beta);
    };
    return weighted_gradient(flat_function<var>(f, VectorXd(2)), {0.5, -1}).gradient;
  };
  const std::size_t launches = opencl::launch_count();
  const std::vector<double> found = gradient(to_matrix_cl(x));
  EXPECT_NEAR(found[1], gradient(x)[1], 1e-8);
  const MatrixXd a = positive_definite(260);
  const auto l = cholesky_decompose(to_matrix_cl(a));
  EXPECT_TRUE(from_matrix_cl(multiply(l, l)).isApprox(multiply(factor(a), factor(a)), 1e-12));
  EXPECT_EQ(opencl::device() != nullptr, opencl::Context::has_device());
  RecordProperty("launches", static_cast<int>(opencl::launch_count() - launches));
}

}  // namespace
}  // namespace gemel::test
