#include <test/support/gradient.hpp>

#include <cmath>

namespace gemel::test {
namespace {

void expect_entry(const FlatFunction<double>& plain, std::vector<double> x, std::size_t output,
                  std::size_t input, double value, double partial) {
  const double expected_value = plain(x).at(output);
  EXPECT_NEAR(value, expected_value, 1e-12 * (1 + std::abs(expected_value))) << "output " << output;
  const double centre = x[input];
  const double step = 1e-5 * std::max(1.0, std::abs(centre));
  x[input] = centre + step;
  const double ahead = plain(x)[output];
  x[input] = centre - step;
  const double expected = (ahead - plain(x)[output]) / (2 * step);
  EXPECT_NEAR(partial, expected, 1e-7 * (1 + std::abs(expected)))
      << "output " << output << ", input " << input;
}

}  // namespace

void expect_jacobian(const FlatFunction<double>& plain, const FlatFunction<var>& f,
                     const std::vector<double>& x) {
  SCOPED_TRACE("reverse mode");
  for (std::size_t output = 0, count = plain(x).size(); output < count; ++output) {
    const stan::math::nested_rev_autodiff scope;
    const std::vector<var> inputs(x.begin(), x.end());
    const std::vector<var> outputs = f(inputs);
    ASSERT_EQ(outputs.size(), count);
    outputs[output].grad();
    for (std::size_t input = 0; input < x.size(); ++input) {
      expect_entry(plain, x, output, input, outputs[output].val(), inputs[input].adj());
    }
  }
}

void expect_jacobian(const FlatFunction<double>& plain, const FlatFunction<Dual<double>>& f,
                     const std::vector<double>& x) {
  SCOPED_TRACE("forward mode");
  for (std::size_t input = 0; input < x.size(); ++input) {
    std::vector<Dual<double>> inputs(x.begin(), x.end());
    inputs[input].d_ = 1;
    const std::vector<Dual<double>> outputs = f(inputs);
    ASSERT_EQ(outputs.size(), plain(x).size());
    for (std::size_t output = 0; output < outputs.size(); ++output) {
      expect_entry(plain, x, output, input, outputs[output].val_, outputs[output].d_);
    }
  }
}

}  // namespace gemel::test
