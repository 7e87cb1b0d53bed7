#include <test/support/parity.hpp>

#include <test/support/parity_record.hpp>

#ifdef STAN_OPENCL
#include <stan/math/opencl/runtime.hpp>
#endif

#include <cmath>
#include <limits>
#include <stdexcept>

namespace gemel::test {

Numbers weighted_gradient(const FlatFunction<var>& f, const std::vector<double>& x) {
  const stan::math::nested_rev_autodiff scope;
  const std::vector<var> inputs(x.begin(), x.end());
  Numbers numbers;
  for (const var& output : f(inputs)) {
    output.adj() += 1 + 0.125 * static_cast<double>(numbers.values.size() % 7);
    numbers.values.push_back(output.val());
  }
  stan::math::grad();
  for (const var& input : inputs) {
    numbers.gradient.push_back(input.adj());
  }
  return numbers;
}

#ifdef STAN_OPENCL
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

struct Side {
  Numbers numbers;
  std::string thrown;
  std::size_t launches = 0;
};

// Any other exception, such as a kernel that does not build, ends the test.
Side run(const std::function<Numbers()>& call, bool forced) {
  const bool was_forced = opencl::is_device_forced();
  opencl::force_device(forced);
  opencl::allow_handover(false);  // a test of that seam turns it on for its device side
  const std::size_t before = opencl::launch_count();
  Side side;
  try {
    const stan::math::nested_rev_autodiff scope;
    side.numbers = call();
  } catch (const std::domain_error& error) {
    side.thrown = std::string("domain_error: ") + error.what();
  } catch (const std::invalid_argument& error) {
    side.thrown = std::string("invalid_argument: ") + error.what();
  } catch (const std::out_of_range& error) {
    side.thrown = std::string("out_of_range: ") + error.what();
  }
  side.launches = opencl::launch_count() - before;
  opencl::force_device(was_forced);
  opencl::allow_handover(true);
  return side;
}

// Keeps in `worst` the number whose error is the largest share of its allowance.
void compare(const std::string& part, const std::vector<double>& host,
             const std::vector<double>& device, const std::vector<double>& slack, double tolerance,
             double floor, Difference& worst) {
  if (host.size() != device.size()) {
    worst = {"length of the " + part, std::to_string(host.size()), std::to_string(device.size()),
             infinity};
    return;
  }
  for (std::size_t i = 0; i < host.size(); ++i) {
    // Subnormal numbers have too few digits for a relative error.
    const double allowed =
        tolerance * std::max({std::abs(host[i]), floor, std::numeric_limits<double>::min()}) +
        (slack.empty() ? 0 : slack.at(i));
    const bool same = (!slack.empty() && slack[i] == infinity) || host[i] == device[i] ||
                      (std::isnan(host[i]) && std::isnan(device[i]));
    const bool both_finite = std::isfinite(host[i]) && std::isfinite(device[i]);
    const double error = same ? 0 : both_finite ? std::abs(device[i] - host[i]) : infinity;
    const double share = same || !both_finite ? error : error / allowed;
    if (!(share <= worst.share) || worst.part.empty()) {
      worst = {host.size() > 1 ? part + "[" + std::to_string(i + 1) + "]" : part,
               shortest_text(host[i]),
               shortest_text(device[i]),
               std::isnan(share) ? infinity : share,
               error,
               allowed};
    }
  }
}

Difference difference(const ParityCase& parity, const Side& host, const Side& device) {
  if (!host.thrown.empty() || !device.thrown.empty()) {
    return {"exception", host.thrown.empty() ? "none" : host.thrown,
            device.thrown.empty() ? "none" : device.thrown,
            host.thrown == device.thrown ? 0 : infinity};
  }
  Difference worst;
  compare("value", host.numbers.values, device.numbers.values, parity.slack.values,
          parity.tolerance, parity.floor, worst);
  compare("gradient", host.numbers.gradient, device.numbers.gradient, parity.slack.gradient,
          parity.gradient_tolerance, parity.floor, worst);
  return worst;
}

}  // namespace

void expect_parity(const ParityCase& parity, const std::function<Numbers()>& host,
                   const std::function<Numbers()>& device) {
  const testing::TestInfo& test = *testing::UnitTest::GetInstance()->current_test_info();
  ASSERT_TRUE((std::string(test.test_suite_name()) + test.name()).contains("Parity"))
      << "The report runs only tests with \"Parity\" in their name.";
  if (!is_parity_wanted(parity.name)) {
    return;
  }
  const Side on_host = run(host, false);
  const Side on_device = run(device, true);
  const Difference worst = difference(parity, on_host, on_device);
  const bool fell_back = on_device.launches == 0 && on_device.thrown.empty() && !parity.empty;
  const bool no_numbers = worst.part.empty() && !parity.empty;
  const bool differs = worst.share > 1 || on_host.launches > 0 || no_numbers;
  write_parity_record(parity,
                      differs     ? "differs"
                      : fell_back ? "fallback"
                                  : "agrees",
                      on_device.launches, worst);

  // A few failures say enough, and the record has them all.
  constexpr int most_shown = 4;
  if (test.result()->total_part_count() < most_shown) {
    const std::string context = parity.name + ", " + parity.label + "\n  ";
    EXPECT_LE(worst.share, 1) << context << worst.part << ": CPU " << worst.host << ", device "
                              << worst.device;
    EXPECT_EQ(on_host.launches, 0U) << context << "the CPU's side launched a kernel";
    EXPECT_FALSE(no_numbers) << context << "there is nothing to compare";
    EXPECT_FALSE(fell_back && !is_any_pair_deferred())
        << context << "the call fell back to the host";
  }
}
#else
void expect_parity(const ParityCase&, const std::function<Numbers()>&,
                   const std::function<Numbers()>&) {
  GTEST_SKIP() << "needs a build with OpenCL";
}
#endif

}  // namespace gemel::test
