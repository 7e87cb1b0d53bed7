#include <stan/math/names/distributions/wiener.hpp>
#include <test/support/chosen_mixes.hpp>

#include <gtest/gtest.h>

#include <vector>

namespace gemel::test {
namespace {

using stan::math::wiener_lccdf_unnorm;
using stan::math::wiener_lcdf_unnorm;
using stan::math::wiener_lpdf;

constexpr auto wiener_density = [](auto propto, const auto&... x) {
  return wiener_lpdf<decltype(propto)::value>(x...);
};
constexpr auto wiener_lower = [](auto, const auto&... x) { return wiener_lcdf_unnorm(x...); };
constexpr auto wiener_upper = [](auto, const auto&... x) { return wiener_lccdf_unnorm(x...); };

// The usual call in a model: a vector of times, and scalar parameters.
constexpr Mix wiener_trials{Mode::propto, 1, ~1U};

template <Kind kind, std::size_t arity, Mix... more>
bool register_wiener(const char* name, auto f) {
  return register_mixes<kind, arity, reverse_scalars, second_order_scalars, reverse_vectors,
                        more...>(name, f);
}

// Parity has a kernel for each name, and for each algorithm.
const bool wiener_is_registered =
    register_wiener<Kind::density, 5, forward_scalars, wiener_trials, device_vectors>(
        "wiener_lpdf", wiener_density) &&
    register_wiener<Kind::density, 6>("wiener_lpdf/6", wiener_density) &&
    register_wiener<Kind::density, 8, device_vectors>("wiener_lpdf/8", wiener_density) &&
    register_wiener<Kind::log_cdf, 5, device_vectors>("wiener_lcdf_unnorm", wiener_lower) &&
    register_wiener<Kind::log_cdf, 8>("wiener_lcdf_unnorm/8", wiener_lower) &&
    register_wiener<Kind::log_cdf, 5>("wiener_lccdf_unnorm", wiener_upper) &&
    register_wiener<Kind::log_cdf, 8, device_vectors>("wiener_lccdf_unnorm/8", wiener_upper);

TEST(Wiener, ProptoDropsAllOrNothing) {
  const stan::math::nested_rev_autodiff scope;
  EXPECT_EQ(wiener_lpdf<true>(1.1, 1.6, 0.25, 0.45, 0.8), 0);
  EXPECT_EQ(wiener_lpdf<true>(1.1, 1.6, 0.25, 0.45, 0.8, 0.7, 0.2, 0.15), 0);
  EXPECT_NEAR(wiener_lpdf<true>(1.1, 1.6, 0.25, 0.45, var(0.8)).val(), -1.01877788806243, 1e-13);
}

TEST(Wiener, ALoosePrecisionChangesNothing) {
  const auto expect_same = [](auto f, auto... x) {
    EXPECT_EQ(f(std::false_type{}, 1.1, 1.6, 0.25, 0.45, 0.8, x..., 0.1),
              f(std::false_type{}, 1.1, 1.6, 0.25, 0.45, 0.8, x...));
  };
  expect_same(wiener_density, 0.7);
  expect_same(wiener_density, 0.7, 0.2, 0.15);
  expect_same(wiener_lower);
  expect_same(wiener_lower, 0.7, 0.2, 0.15);
  expect_same(wiener_upper);
  expect_same(wiener_upper, 0.7, 0.2, 0.15);
}

}  // namespace
}  // namespace gemel::test
