// expect_parity must notice each way in which two sides can part.
#include <stan/math/opencl/deferrals.hpp>
#include <stan/math/opencl/runtime.hpp>
#include <test/support/parity_case.hpp>

#include <gtest/gtest-spi.h>
#include <gtest/gtest.h>

#include <cmath>
#include <cstdlib>
#include <stdexcept>

namespace gemel::test::comparing {
namespace {

using Call = std::function<Numbers()>;

Call giving(const Numbers& numbers) {
  return [=] { return numbers; };
}

Call after_a_kernel(const Numbers& numbers) {
  return [=] {
    static const opencl::Kernel kernel("idle", "__kernel void idle(__global int* x) { *x = 0; }");
    const opencl::Buffer buffer(sizeof(int));
    int written = 1;
    kernel.launch(1, {buffer});
    buffer.read(&written, sizeof written);
    return numbers;
  };
}

template <class Error>
Call throwing(const char* text) {
  return [=]() -> Numbers { throw Error(text); };
}

// These cases fail on purpose, so the report must not see them.
class ParityCaseTest : public testing::Test {
 protected:
  void SetUp() override {
    unsetenv("GEMEL_PARITY_RECORDS");
    unsetenv("GEMEL_PARITY_ONLY");
    opencl::deferrals().clear();
  }

  static void compare(const Call& host, const Call& device) {
    expect_parity({.name = "f", .label = "a point"}, host, device);
  }

  const Numbers numbers{{1, 2}, {3}};
};

TEST_F(ParityCaseTest, AcceptsSidesThatAgree) {
  compare(giving(numbers), after_a_kernel({{1 + 5e-11, 2}, {3 + 1e-8}}));
  compare(giving({{NAN, -HUGE_VAL}}), after_a_kernel({{NAN, -HUGE_VAL}}));
  compare(throwing<std::domain_error>("no"), throwing<std::domain_error>("no"));
}

TEST_F(ParityCaseTest, NoticesNumbersThatDiffer) {
  const Call host = giving(numbers);
  EXPECT_NONFATAL_FAILURE(compare(host, after_a_kernel({{1, 2 + 1e-9}, {3}})), "value[2]: CPU 2,");
  EXPECT_NONFATAL_FAILURE(compare(host, after_a_kernel({{1, 2}, {3.000001}})), "gradient: CPU 3,");
  EXPECT_NONFATAL_FAILURE(compare(host, after_a_kernel({{NAN, 2}, {3}})), "device nan");
  EXPECT_NONFATAL_FAILURE(compare(host, after_a_kernel({{1}, {3}})), "length of the value");
  EXPECT_NONFATAL_FAILURE(compare(giving({{HUGE_VAL}}), after_a_kernel({{1e308}})), "CPU inf");
}

TEST_F(ParityCaseTest, NoticesExceptionsThatDiffer) {
  const Call host = throwing<std::domain_error>("no");
  EXPECT_NONFATAL_FAILURE(compare(host, after_a_kernel(numbers)), "device none");
  EXPECT_NONFATAL_FAILURE(compare(host, throwing<std::domain_error>("never")), "never");
  EXPECT_NONFATAL_FAILURE(compare(host, throwing<std::invalid_argument>("no")), "invalid_argument");
}

TEST_F(ParityCaseTest, NoticesCasesThatProveNothing) {
  EXPECT_NONFATAL_FAILURE(compare(giving(numbers), giving(numbers)), "fell back");
  EXPECT_NONFATAL_FAILURE(compare(after_a_kernel(numbers), after_a_kernel(numbers)), "CPU's side");
  EXPECT_NONFATAL_FAILURE(compare(giving({}), after_a_kernel({})), "nothing to compare");
}

TEST_F(ParityCaseTest, AllowsFallingBackWhileAPairIsDeferred) {
  opencl::deferrals().emplace("exp", "a reason");
  compare(giving(numbers), giving(numbers));
}

}  // namespace
}  // namespace gemel::test::comparing
