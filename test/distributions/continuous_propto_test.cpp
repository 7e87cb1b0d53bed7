// What propto drops from each density, against the numbers that Stan Math 5.3 gives.
#include <stan/math/names/distributions/cauchy.hpp>
#include <stan/math/names/distributions/chi_square.hpp>
#include <stan/math/names/distributions/double_exponential.hpp>
#include <stan/math/names/distributions/exp_mod_normal.hpp>
#include <stan/math/names/distributions/exponential.hpp>
#include <stan/math/names/distributions/extreme_value.hpp>
#include <stan/math/names/distributions/gamma.hpp>
#include <stan/math/names/distributions/inv_gamma.hpp>
#include <stan/math/names/distributions/logistic.hpp>
#include <stan/math/names/distributions/lognormal.hpp>
#include <stan/math/names/distributions/normal.hpp>
#include <stan/math/names/distributions/pareto.hpp>
#include <stan/math/names/distributions/rayleigh.hpp>
#include <stan/math/names/distributions/skew_normal.hpp>
#include <stan/math/names/distributions/uniform.hpp>
#include <stan/math/tape/control.hpp>

#include <gtest/gtest.h>

#include <array>

namespace {

template <bool is_parameter>
using Scalar = std::conditional_t<is_parameter, stan::math::var, double>;

template <std::size_t k, std::size_t... i>
double dropped_for(auto lpdf, const auto& x, std::index_sequence<i...>) {
  return lpdf(std::false_type{}, x[i]...) - lpdf(std::true_type{}, Scalar<i == k>(x[i])...).val();
}

// dropped[k] is for argument k as the only parameter.
template <std::size_t N>
void expect_dropped(auto lpdf, std::array<double, N> x, decltype(x) dropped,
                    double tolerance = 1e-8) {
  const stan::math::nested_rev_autodiff scope;
  gemel::for_indices<N>([&](auto k) {
    EXPECT_NEAR(dropped_for<k>(lpdf, x, std::make_index_sequence<N>{}), dropped[k], tolerance)
        << k.value;
  });
}

}  // namespace

#define GEMEL_TEST_DROPPED(name, ...)                                \
  TEST(Propto, name) {                                               \
    const auto lpdf = [](auto propto, const auto&... x) {            \
      return stan::math::name##_lpdf<decltype(propto)::value>(x...); \
    };                                                               \
    expect_dropped(lpdf, std::array __VA_ARGS__);                    \
  }

GEMEL_TEST_DROPPED(normal, {7.0, 3.0, 5.0}, {-2.52837645, -2.52837645, -0.91893853})
GEMEL_TEST_DROPPED(lognormal, {7.0, 3.0, 5.0}, {-1.60943791, -3.55534806, -1.94591015})
GEMEL_TEST_DROPPED(cauchy, {7.0, 3.0, 5.0}, {-2.75416780, -2.75416780, -1.14472989})
GEMEL_TEST_DROPPED(uniform, {7.0, 3.0, 14.0}, {-2.39789527, 0, 0})
GEMEL_TEST_DROPPED(logistic, {7.0, 3.0, 5.0}, {-1.60943791, -1.60943791, 0})
GEMEL_TEST_DROPPED(loglogistic, {7.0, 3.0, 5.0}, {-3.88362353, 0, 0})
GEMEL_TEST_DROPPED(double_exponential, {7.0, 3.0, 5.0}, {-2.30258509, -2.30258509, -0.69314718})
GEMEL_TEST_DROPPED(skew_double_exponential, {7.0, 3.0, 5.0, 0.3},
                   {-2.47693848, -2.47693848, -0.86750057, -0.91629073})
GEMEL_TEST_DROPPED(gumbel, {7.0, 3.0, 5.0}, {-1.60943791, -1.60943791, 0})
GEMEL_TEST_DROPPED(weibull, {7.0, 3.0, 5.0}, {-3.72970145, 0, 4.99043259})
GEMEL_TEST_DROPPED(frechet, {7.0, 3.0, 5.0}, {5.92692603, 0, -6.68502831})
GEMEL_TEST_DROPPED(exponential, {7.0, 3.0}, {1.09861229, 0})
GEMEL_TEST_DROPPED(rayleigh, {7.0, 3.0}, {-2.19722458, 1.94591015})
GEMEL_TEST_DROPPED(pareto, {7.0, 3.0, 5.0}, {7.10249936, -10.06602298, 0})
GEMEL_TEST_DROPPED(pareto_type_2, {7.0, 3.0, 5.0, 11.0},
                   {0.78845736, 0.78845736, 2.39789527, -1.60943791})
GEMEL_TEST_DROPPED(exp_mod_normal, {7.0, 3.0, 5.0, 0.11},
                   {-2.90042209, -2.90042209, -2.90042209, -0.69314718})
GEMEL_TEST_DROPPED(skew_normal, {7.0, 3.0, 5.0, 11.0},
                   {-2.52837645, -2.52837645, -0.91893853, -2.84837645})
GEMEL_TEST_DROPPED(std_normal, {7.0}, {-0.91893853})
GEMEL_TEST_DROPPED(chi_square, {1.3, 3.7}, {-1.22639847102, -0.65}, 1e-10)
GEMEL_TEST_DROPPED(inv_chi_square, {1.3, 3.7}, {-1.22639847102, -0.384615384615}, 1e-10)
GEMEL_TEST_DROPPED(gamma, {1.3, 3.7, 2.1}, {1.31709584883, -2.73, -0.719688812603}, 1e-10)
GEMEL_TEST_DROPPED(inv_gamma, {1.3, 3.7, 2.1}, {1.31709584883, -1.61538461538, -2.66118436966},
                   1e-10)
GEMEL_TEST_DROPPED(scaled_inv_chi_square, {1.3, 3.7, 2.1}, {3.93918542084, 0, 0.446279091604},
                   1e-10)
