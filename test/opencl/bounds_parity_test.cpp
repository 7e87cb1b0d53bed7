// The elementwise constraint transforms, with their log Jacobians and inverses.
#include <stan/math/names/transforms/bounds.hpp>
#include <test/opencl/twin_calls.hpp>
#include <test/support/parity_record.hpp>

#include <gtest/gtest.h>

#include <functional>
#include <vector>

namespace gemel::test::twin_calls {
namespace {

using Bounds = std::vector<double>;

// Takes the variable over its range and past it, for each setting of the bounds. Elements 7 and
// 10 hold the point, among ordinary ones.
void sweep_bounds(const char* name, const std::vector<Bounds>& settings,
                  const std::function<void(ParityCase, VectorXd, Bounds)>& compare) {
  for (const Bounds& bounds : settings) {
    std::string what = "bounds";
    for (const double bound : bounds) {
      what += " " + shortest_text(bound);
    }
    for (const Index n : {0, 1, 257}) {
      compare(sized(name, what, n), wave(n, 0), bounds);
    }
    for (const double x :
         {-inf, -800.0, -40.0, -2.0, -1e-9, 0.0, 1e-300, 1.5, 3.0, 40.0, inf, nan}) {
      VectorXd all = wave(11, 0);
      all[6] = all[9] = x;
      ParityCase parity = sized(name, shortest_text(x) + " with " + what, all.size());
      parity.x = x;
      parity.axis = "first argument";
      compare(parity, all, bounds);
    }
  }
}

template <std::size_t count>
void expect_transform(const char* name, const std::vector<Bounds>& settings, auto f) {
  sweep_bounds(name, settings, [&](const ParityCase& parity, const VectorXd& x, const Bounds& b) {
    with_indices<count>([&](auto... i) { expect_twins(parity, move, f, x, b[i]...); });
  });
}

// The constrained values, and then the log Jacobian.
std::vector<var> with_jacobian(const auto& constrained, const var& lp) {
  std::vector<var> all;
  flatten(returned(constrained), all);
  all.push_back(lp);
  return all;
}

#define CONSTRAIN(function)                                               \
  [](auto put, const auto& x, const auto&... bounds) {                    \
    var lp = 0;                                                           \
    const auto constrained = math::function<true>(put(x), bounds..., lp); \
    return with_jacobian(constrained, lp);                                \
  }
#define FREE(function) \
  [](auto put, const auto& y, const auto&... bounds) { return math::function(put(y), bounds...); }

TEST(BoundsParity, Lower) {
  const std::vector<Bounds> settings{{-2}, {-inf}, {nan}};
  expect_transform<1>("lb_constrain", settings, CONSTRAIN(lb_constrain));
  expect_transform<1>("lb_free", settings, FREE(lb_free));
}

TEST(BoundsParity, Upper) {
  const std::vector<Bounds> settings{{3}, {inf}, {nan}};
  expect_transform<1>("ub_constrain", settings, CONSTRAIN(ub_constrain));
  expect_transform<1>("ub_free", settings, FREE(ub_free));
}

TEST(BoundsParity, Both) {
  const std::vector<Bounds> settings{{-2, 3}, {-inf, 3}, {-2, inf}, {-inf, inf}, {3, -2}};
  expect_transform<2>("lub_constrain", settings, CONSTRAIN(lub_constrain));
  expect_transform<2>("lub_free", settings, FREE(lub_free));
}

TEST(BoundsParity, OffsetAndMultiplier) {
  const std::vector<Bounds> settings{{-2, 3}, {inf, 3}, {-2, 0}};
  expect_transform<2>("offset_multiplier_constrain", settings,
                      CONSTRAIN(offset_multiplier_constrain));
  expect_transform<2>("offset_multiplier_free", settings, FREE(offset_multiplier_free));
}

}  // namespace
}  // namespace gemel::test::twin_calls
