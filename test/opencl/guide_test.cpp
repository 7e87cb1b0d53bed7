// The C++ of doc/adding.md and doc/generator.md. test/doc/pages_test.py holds the pages to this
// file.
#include <stan/math/names/distributions/normal.hpp>
#include <stan/math/names/functions/circular.hpp>
#include <stan/math/names/fuse.hpp>
#include <stan/math/names/matrix/reductions.hpp>
#include <stan/math/opencl/generator/operators.hpp>
#include <stan/math/opencl/product_kernel.hpp>
#include <stan/math/opencl/twins/slices.hpp>
#include <test/opencl/twin_inputs.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

namespace gemel {

// Near 0 the slope's two terms cancel, so a series takes over.
struct Sinc {
  template <Use>
  static auto joint(auto x) {
    const auto series = [&] {
      const auto t = x * x;
      return bundle(1 - t / 6 * (1 - t / 20), -x / 3 * (1 - t / 10 * (1 - t / 28)));
    };
    const auto plain = [&] {
      const auto value = sin(x) / x;
      return bundle(value, (cos(x) - value) / x);
    };
    return branch(abs(x) < 0.005, series, plain);
  }
};

struct MeanOfMeans {
  auto operator()(auto x, auto y) const {
    const auto means = iterate<Common<decltype(x), decltype(y)>>(
        bundle(x, y), [](auto a, auto g) { return abs(a - g) > 1e-14 * a; },
        [](auto /*n*/, auto a, auto g) { return bundle((a + g) / 2, sqrt(a) * sqrt(g)); }, 20);
    return (get<0>(means) + get<1>(means)) / 2;
  }
};

struct Agm : Differentiated<MeanOfMeans> {
  static constexpr auto arguments = bundle(Arg{"x", positive_finite}, Arg{"y", positive_finite});
};

struct MovingSum {
  Index width;

  template <class S>
  void values(S* y, Span<S> x) const {
    for (Index i = 0; i + width <= x.size(); ++i) {
      y[i] = std::accumulate(x.data + i, x.data + i + width, S(0.0));
    }
  }

  void pull_back(const Adjoined& y, const Adjoined& x) const {
    for (Index i = 0; i < y.size(); ++i) {
      std::for_each_n(x.adjoint + i, width, [&](double& total) { total += y.adjoint[i]; });
    }
  }
};

}  // namespace gemel

namespace gemel::opencl {

inline constexpr const char* window_sums_source = R"(
__kernel void window_sums(__global const double* x, long size, long first, long width,
                          __global double* y, long count) {
  const long i = get_global_id(0);
  if (i >= count) return;
  double total = 0;
  for (long k = max(first + i, 0L); k < min(first + i + width, size); ++k) total += x[k];
  y[i] = total;
}
)";

inline Tree window_sums(const Tree& x, Index first, Index width, Index count) {
  static const Kernel kernel("window_sums", window_sums_source);
  const Buffer y(count * sizeof(double));
  kernel.launch(groups_for(count), {x.reals().buffer(), x.size(), first, width, y, count});
  return Tree(matrix_cl<double>({count, 1}, y));
}

inline Attempt moving_sums(const Tree& x, Index width) {
  if (width < 1 || width > x.size() || device() == nullptr) {
    return {};
  }
  const Tree stored = evaluated(x);
  const Tree y = window_sums(stored, 0, width, x.size() - width + 1);
  if (!x.is_active()) {
    return y;
  }
  return recorded(y, [=](const Tree& adjoint) {
    pull_back(stored, window_sums(adjoint, 1 - width, width, stored.size()));
  });
}

}  // namespace gemel::opencl

namespace stan::math {

auto sinc(const gemel::Reals auto& x) { return gemel::elementwise<gemel::Sinc>("sinc", x); }

auto moving_sum(const gemel::Vector auto& x, int width) {
  if (width < 1 || width > x.size()) {
    gemel::reject_value("moving_sum", "Width", {}, width, "in the interval [1, {}]", x.size());
  }
  return gemel::apply_operation<gemel::Dynamic, 1>(gemel::MovingSum{width}, x.size() - width + 1, 1,
                                                   x);
}

template <gemel::opencl::DeviceMatrix T>
auto moving_sum(const T& x, int width) {
  using namespace gemel::opencl;
  return twin<Computed<T>>(
      "moving_sum", [&](const Tree& t) { return moving_sums(t, width); },
      [&](const auto& m) { return math::moving_sum(host_column(m), width); },
      as_column("moving_sum", x));
}

}  // namespace stan::math

namespace gemel::test::twin_inputs {
namespace {

TEST(MovingSumParity, AtSeveralSizes) { compare("moving_sum", CALL(moving_sum(x.u, 3))); }

TEST(Guide, MovingSum) {
  EXPECT_EQ(math::moving_sum(VectorXd{{1, 2, 4, 8}}, 2), (VectorXd{{3, 6, 12}}));
  expect_gradient<false>(CALL(moving_sum(x, 2)), wave(5, 0));
}

// The values and slopes of f, from one kernel.
void expect_on_device(auto f, const VectorXd& x, const VectorXd& values, const VectorXd& slopes) {
  const math::nested_rev_autodiff scope;
  const bool was_forced = opencl::is_device_forced();
  opencl::force_device(true);
  const opencl::DeviceVar variable = to_matrix_cl(x);
  const opencl::DeviceVar y = f(lazy(variable));
  math::sum(lazy(y)).grad();
  EXPECT_TRUE(from_matrix_cl(y.val()).isApprox(values, 1e-13));
  EXPECT_TRUE(from_matrix_cl(variable.adj()).isApprox(slopes, 1e-10));
  EXPECT_TRUE(f(x).isApprox(values, 1e-13));
  opencl::force_device(was_forced);
}

TEST(Guide, Conditional) {
  expect_on_device(CALL(sinc(x)), VectorXd{{0, 0.004, 2}},
                   VectorXd{{1.0, 0.9999973333354667, 0.45464871341284085}},
                   VectorXd{{0.0, -0.001333331200001219, -0.4353977749799916}});
}

TEST(Guide, Loop) {
  const auto agm = [](const auto& x) { return elementwise<Agm>("agm", x, 1.0); };
  expect_on_device(agm, VectorXd{{1, 2, 0.01}},
                   VectorXd{{1.0, 1.4567910310469068, 0.26216688720224923}},
                   VectorXd{{0.5, 0.42579089595437886, 4.374598956893751}});
  EXPECT_THROW(agm(-1.0), std::domain_error);
}

}  // namespace
}  // namespace gemel::test::twin_inputs

// As a user would write it, outside Gemel's namespaces.
TEST(Guide, Generator) {
  using namespace stan::math;
  const nested_rev_autodiff scope;
  const Eigen::MatrixXd host_x = gemel::test::twin_calls::wave(3, 3, 0);
  const Eigen::MatrixXd host_y = gemel::test::twin_calls::wave(3, 3, 1);
  matrix_cl<double> x = to_matrix_cl(host_x);
  matrix_cl<double> y = to_matrix_cl(host_y);
  var slope = 0.5;

  matrix_cl<double> z = select(x > y, exp(x - y), 0.0);  // one kernel
  var lp = normal_lpdf(y, 1 + slope * x, 2);             // one kernel, with the partial for slope
  block(z, 1, 1, 2, 2) = transpose(block(z, 2, 2, 2, 2));

  auto softplus = [](auto x, auto scale) {
    auto t = x / scale;
    return scale * gemel::select(t > 30, t, gemel::log1p(gemel::exp(t)));
  };
  var total = sum(gemel::fuse(softplus, x - y, slope));

  const Eigen::ArrayXXd gap = host_x - host_y;
  Eigen::MatrixXd wanted = (gap > 0).select(gap.exp(), 0);
  wanted.topLeftCorner(2, 2) = wanted.bottomRightCorner(2, 2).transpose().eval();
  EXPECT_TRUE(from_matrix_cl(z).isApprox(wanted, 1e-14));
  const Eigen::ArrayXXd residual = host_y.array() - 1 - 0.5 * host_x.array();
  EXPECT_NEAR(lp.val(), -residual.square().sum() / 8 - 4.5 * std::log(8 * std::acos(-1)), 1e-13);
  lp.grad();
  EXPECT_NEAR(slope.adj(), (residual * host_x.array()).sum() / 4, 1e-14);
  EXPECT_NEAR(total.val(), 0.5 * (2 * gap).exp().log1p().sum(), 1e-14);
}
