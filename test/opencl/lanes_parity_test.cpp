// Each primitive and control construct, on the double, SIMD and kernel lanes.
#include <stan/math/names/bind.hpp>
#include <stan/math/opencl/drivers.hpp>
#include <test/support/parity_record.hpp>

#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <limits>
#include <random>
#include <vector>

namespace gemel::test::lanes {
namespace {

using Point = std::vector<double>;

// A callable on lanes as a formula with no rules, so that every input reaches it.
template <class F>
struct Unchecked {
  template <Use>
  static auto joint(auto... x) {
    return bundle(F{}(x...), (void(x), no_partial)...);
  }
};

// OpenCL C allows its least exact built-ins 16 ulp, and the CPU's vector library is within 4.
constexpr double inexact = 20 * std::numeric_limits<double>::epsilon();
constexpr double exact = 0;

// Every combination of special values, then seeded points of either sign: a third ordinary, a
// third just below 1, and a third of any size up to `largest`.
std::vector<Point> points(std::size_t arity, double largest) {
  std::vector<double> specials{0.0, -1, 1, 2.5, inf, -inf, nan};
  if (arity < 3) {
    specials.insert(specials.end(), {-0.0, -2.5, 5e-324, std::numeric_limits<double>::max()});
  }
  std::vector<Point> all{{}};
  for (std::size_t i = 0; i < arity; ++i) {
    for (const Point& start : std::exchange(all, {})) {
      for (const double x : specials) {
        all.emplace_back(start).push_back(x);
      }
    }
  }
  std::mt19937_64 engine(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
  const auto unit = [&] { return std::generate_canonical<double, 53>(engine); };
  for (int k = 0; k < 150; ++k) {
    for (double& x : all.emplace_back(arity)) {
      x = k % 3 == 0   ? 8 * unit()
          : k % 3 == 1 ? 1 - std::pow(1e-12, unit())
                       : std::pow(largest, 2 * unit() - 1);
      x *= unit() < 0.5 ? -1 : 1;
    }
  }
  return all;
}

using Side = std::function<Numbers(const Point&)>;

void sweep(ParityCase parity, const std::vector<Point>& all, const Side& host, const Side& device) {
  const std::string what = parity.label;
  parity.axis = "first argument";
  for (const Point& point : all) {
    parity.x = point[0];
    parity.label = what + "(";
    for (const double& x : point) {
      parity.label += shortest_text(x) + (&x == &point.back() ? ")" : ", ");
    }
    expect_parity(parity, [&] { return host(point); }, [&] { return device(point); });
  }
}

// The kernel's result is held against the double lane's, and then against the SIMD lane's. The
// point has a neighbour in its pack, so that the elements part ways.
template <std::size_t arity, class F>
void expect_lanes(const char* name, double tolerance, double largest, F, const char* what = "") {
  const auto call = [=](auto as, const Point& x) {
    return with_indices<arity>([&](auto... i) {
      return elementwise<Unchecked<F>>(name, as(std::vector<double>{x[i], 0.75})...);
    });
  };
  const Side host = [=](const Point& x) {
    const double scalar = with_indices<arity>([&](auto... i) { return F{}(x[i]...); });
    const std::vector<double> pack = call([](const auto& y) { return y; }, x);
    return Numbers{{scalar, pack[0], pack[1]}};
  };
  const Side device = [=](const Point& x) {
    const auto result = call([](const auto& y) { return stan::math::to_matrix_cl(y); }, x);
    const Eigen::MatrixXd kernel = stan::math::from_matrix_cl(result);
    return Numbers{{kernel(0), kernel(0), kernel(1)}};
  };
  sweep({.name = name, .label = what, .tolerance = tolerance}, points(arity, largest), host,
        device);
}

// Argument-dependent lookup finds the kernel lane's overload.
#define PRIMITIVE(function) \
  [](auto... x) {           \
    using host::function;   \
    return function(x...);  \
  }

TEST(LaneParity, Exponentials) {
  expect_lanes<1>("primitive.exp", inexact, 750, PRIMITIVE(exp));
  expect_lanes<1>("primitive.expm1", inexact, 750, PRIMITIVE(expm1));
  expect_lanes<1>("primitive.exp2", inexact, 1100, PRIMITIVE(exp2));
  expect_lanes<1>("primitive.log", inexact, 1e300, PRIMITIVE(log));
  expect_lanes<1>("primitive.log1p", inexact, 1e300, PRIMITIVE(log1p));
  expect_lanes<1>("primitive.log2", inexact, 1e300, PRIMITIVE(log2));
  expect_lanes<1>("primitive.log10", inexact, 1e300, PRIMITIVE(log10));
}

TEST(LaneParity, Circular) {
  expect_lanes<1>("primitive.sin", inexact, 1e20, PRIMITIVE(sin));
  expect_lanes<1>("primitive.cos", inexact, 1e20, PRIMITIVE(cos));
  expect_lanes<1>("primitive.tan", inexact, 1e20, PRIMITIVE(tan));
  expect_lanes<1>("primitive.asin", inexact, 1e20, PRIMITIVE(asin));
  expect_lanes<1>("primitive.acos", inexact, 1e20, PRIMITIVE(acos));
  expect_lanes<1>("primitive.atan", inexact, 1e20, PRIMITIVE(atan));
  expect_lanes<2>("primitive.atan2", inexact, 1e20, PRIMITIVE(atan2));
}

TEST(LaneParity, Hyperbolic) {
  expect_lanes<1>("primitive.sinh", inexact, 750, PRIMITIVE(sinh));
  expect_lanes<1>("primitive.cosh", inexact, 750, PRIMITIVE(cosh));
  expect_lanes<1>("primitive.tanh", inexact, 1e20, PRIMITIVE(tanh));
  expect_lanes<1>("primitive.asinh", inexact, 1e300, PRIMITIVE(asinh));
  expect_lanes<1>("primitive.acosh", inexact, 1e300, PRIMITIVE(acosh));
  expect_lanes<1>("primitive.atanh", inexact, 1e20, PRIMITIVE(atanh));
}

TEST(LaneParity, ErrorFunctions) {
  expect_lanes<1>("primitive.erf", inexact, 1e20, PRIMITIVE(erf));
  expect_lanes<1>("primitive.erfc", inexact, 30, PRIMITIVE(erfc));
}

TEST(LaneParity, Powers) {
  expect_lanes<1>("primitive.sqrt", exact, 1e300, PRIMITIVE(sqrt));
  expect_lanes<1>("primitive.cbrt", inexact, 1e300, PRIMITIVE(cbrt));
  expect_lanes<2>("primitive.pow", inexact, 100, PRIMITIVE(pow));
  expect_lanes<2>("primitive.hypot", inexact, 1e300, PRIMITIVE(hypot));
}

TEST(LaneParity, Rounding) {
  expect_lanes<1>("primitive.abs", exact, 1e300, PRIMITIVE(abs));
  expect_lanes<1>("primitive.floor", exact, 1e20, PRIMITIVE(floor));
  expect_lanes<1>("primitive.ceil", exact, 1e20, PRIMITIVE(ceil));
  expect_lanes<1>("primitive.trunc", exact, 1e20, PRIMITIVE(trunc));
  expect_lanes<3>("primitive.fma", exact, 1e20, PRIMITIVE(fma));
}

TEST(LaneParity, Arithmetic) {
  const char* const name = "lane_arithmetic";
  expect_lanes<2>(name, exact, 1e300, [](auto x, auto y) { return x + y; }, "sum");
  expect_lanes<2>(name, exact, 1e300, [](auto x, auto y) { return x - y; }, "difference");
  expect_lanes<2>(name, exact, 1e300, [](auto x, auto y) { return x * y; }, "product");
  expect_lanes<2>(name, exact, 1e300, [](auto x, auto y) { return -x / y; }, "negated quotient");
  const auto one_bit_each = [](auto x, auto y) {
    const auto bit = [](auto mask, double value) { return select(mask, value, 0.0); };
    return bit(x < y, 1) + bit(x <= y, 2) + bit(x > y, 4) + bit(x >= y, 8) + bit(x == y, 16) +
           bit(x != y, 32) + bit(x > 0 && y > 0, 64) + bit(x > 0 || y > 0, 128) +
           bit(!(x < 1), 256);
  };
  expect_lanes<2>(name, exact, 1e300, one_bit_each, "comparisons");
}

TEST(LaneParity, Select) {
  expect_lanes<2>("select", exact, 1e20, [](auto x, auto y) {
    const auto chosen = select(x < y, bundle(x, 2.0), bundle(y, x));
    return get<0>(chosen) / get<1>(chosen);
  });
}

TEST(LaneParity, Branch) {
  expect_lanes<2>("branch", exact, 1e20, [](auto x, auto y) {
    const auto inner = [&] { return branch(y > 0, [&] { return x / y; }, [] { return 3.0; }); };
    return branch(x < y, inner, [&] { return x - y; });
  });
}

// Halves x until it is below 1. The largest points reach the cap, and end as NaN.
TEST(LaneParity, Iterate) {
  expect_lanes<1>("iterate", exact, 1e20, [](auto x) {
    const auto end = iterate<decltype(x)>(
        bundle(x, 0.0), [](auto y, auto) { return y >= 1; },
        [](auto n, auto y, auto total) { return bundle(y / 2, total + n); }, 40);
    return get<0>(end) + get<1>(end);
  });
}

}  // namespace
}  // namespace gemel::test::lanes
