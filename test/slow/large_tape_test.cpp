#include <stan/math/tape/control.hpp>

#include <gtest/gtest.h>

namespace stan::math {
namespace {

// It takes about 4 GB.
TEST(LargeTape, AHundredMillionOperationsHaveTheirGradient) {
  constexpr int count = 100'000'000;
  const var x = 0.5;
  var total = 0;
  for (int i = 0; i < count; ++i) {
    total += x;
  }
  total.grad();
  EXPECT_EQ(total.val(), count * 0.5);
  EXPECT_EQ(x.adj(), count);
  recover_memory();
}

}  // namespace
}  // namespace stan::math
