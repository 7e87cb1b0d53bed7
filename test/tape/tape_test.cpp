#include <stan/math/names/accumulator.hpp>
#include <stan/math/names/derivatives.hpp>
#include <stan/math/names/profile.hpp>
#include <stan/math/names/values.hpp>

#include <gtest/gtest.h>

#include <sys/resource.h>

#include <iostream>
#include <memory>
#include <stdexcept>
#include <thread>

namespace stan::math {
namespace {

class TapeTest : public testing::Test {
  void TearDown() override { recover_memory(); }
};

TEST_F(TapeTest, OperatorsMixWithIntsAndDoubles) {
  const var x = 3;
  const var y = 2.0;
  var f = (x * y + 1) / (y - 0.5) - 2 / x + -y * 3;
  f *= 2;
  f.grad();
  EXPECT_DOUBLE_EQ(f.val(), -4);
  EXPECT_DOUBLE_EQ(x.adj(), 2 * (2 / 1.5 + 2.0 / 9));
  EXPECT_DOUBLE_EQ(y.adj(), 2 * (3 / 1.5 - 7 / 2.25 - 3));
  EXPECT_TRUE(y < x && x > 2 && 2 == y && x != y);
}

TEST_F(TapeTest, CallbacksRunInOrderWithEdges) {
  const var x = 2;
  const var a = x * x;
  const var b = make_callback_var(5 * a.val(), [a](const var& self) { a.adj() += 5 * self.adj(); });
  (b * b).grad();
  EXPECT_DOUBLE_EQ(x.adj(), 2 * 20 * 5 * 4);
}

TEST_F(TapeTest, ANestedScopeLeavesTheOuterOneAlone) {
  const var x = 3;
  const var outer = x * x;
  {
    const nested_rev_autodiff scope;
    const var y = 5;
    (y * y * y).grad();
    EXPECT_EQ(y.adj(), 75);
    EXPECT_THROW(recover_memory(), std::logic_error);
  }
  const var fresh = 1;
  EXPECT_EQ(fresh.adj(), 0);
  outer.grad();
  EXPECT_EQ(x.adj(), 6);
  EXPECT_THROW(recover_memory_nested(), std::logic_error);
}

TEST_F(TapeTest, ACallbackMayRunANestedGradientThatGrowsTheTape) {
  const var x = 2;
  const var doubled = 2 * x;
  const var y = make_callback_var(0.0, [doubled](const var& self) {
    const nested_rev_autodiff scope;
    const var z = 1;
    var total = 0;
    for (int i = 0; i < 300'000; ++i) {
      total += z;
    }
    total.grad();
    doubled.adj() += self.adj() * z.adj();
  });
  y.grad();
  EXPECT_EQ(x.adj(), 600'000);
}

TEST_F(TapeTest, ClosuresAreDestroyedWithTheirScope) {
  const auto owned = std::make_shared<int>();
  reverse_pass_callback([owned] {});
  EXPECT_EQ(owned.use_count(), 2);
  recover_memory();
  EXPECT_EQ(owned.use_count(), 1);
}

TEST_F(TapeTest, TheGradientAfterAThrowIsRight) {
  const auto f = [](const auto& x) { return x[0] * log1p(x[1] * x[0]); };
  double value = 0;
  Eigen::VectorXd slopes;
  EXPECT_THROW(gradient(f, Eigen::Vector2d(1, -2), value, slopes), std::domain_error);
  EXPECT_TRUE(empty_nested());
  gradient(f, Eigen::Vector2d(1, 1), value, slopes);
  EXPECT_DOUBLE_EQ(slopes[0], std::log(2) + 0.5);
  EXPECT_DOUBLE_EQ(slopes[1], 0.5);
}

TEST_F(TapeTest, PastItsLimitItThrowsAndRecovers) {
  EXPECT_THROW(gemel::tape.new_slots(gemel::Tape::limit), std::length_error);
  const var x = 3;
  (x * x).grad();
  EXPECT_EQ(x.adj(), 6);
}

TEST_F(TapeTest, OutOfMemoryItThrowsAndRecovers) {
#ifdef __SANITIZE_ADDRESS__
  GTEST_SKIP() << "needs ulimit -v, which AddressSanitizer cannot run under";
#endif
  const auto exhaust = [](auto grow) {
    try {
      const nested_rev_autodiff scope;
      for (var x = 1;;) {
        grow(x);
      }
    } catch (const std::exception& error) {
      std::cerr << error.what() << '\n';
    }
  };
  const auto run = [&] {
    const rlimit memory{rlim_t{1} << 29U, rlim_t{1} << 29U};
    setrlimit(RLIMIT_AS, &memory);
    exhaust([](var& x) { x *= x; });
    exhaust([](var&) { gemel::tape.allocate<double>(1'000'000); });
    const var x = 3;
    (x * x).grad();
    std::exit(static_cast<int>(x.adj()));
  };
  GTEST_FLAG_SET(death_test_style, "threadsafe");  // a new process, whose tape sees the limit
  EXPECT_EXIT(run(), testing::ExitedWithCode(6), "tape is limited to .*bad_alloc");
}

TEST_F(TapeTest, EachThreadHasItsOwn) {
  std::array<double, 4> found{};
  std::vector<std::thread> threads;
  for (std::size_t t = 0; t < found.size(); ++t) {
    threads.emplace_back([&found, t] {
      const var x = t;
      var total = 0;
      for (int i = 0; i < 100'000; ++i) {
        total += x * x;
      }
      total.grad();
      found[t] = x.adj();
    });
  }
  for (std::thread& thread : threads) {
    thread.join();
  }
  EXPECT_EQ(found, (std::array<double, 4>{0, 2e5, 4e5, 6e5}));
}

TEST_F(TapeTest, AnAccumulatorCanBeReadMidway) {
  const var x = 2;
  accumulator<var> terms;
  terms.add(x * x);
  const var midway = terms.sum();
  terms.add(std::vector<var>{x, 3 * x});
  terms.add(10 * midway);
  const var total = terms.sum();
  total.grad();
  EXPECT_EQ(total.val(), 52);
  EXPECT_EQ(x.adj(), 48);
}

TEST_F(TapeTest, AProfileCountsBothKindsOfPass) {
  profile_map all;
  var x = 2;
  {
    const profile<var> block("a", all);
    x = x * x;
  }
  x.grad();
  {
    const profile<double> block("a", all);
  }
  ASSERT_EQ(all.size(), 1U);
  EXPECT_EQ(all.begin()->second.get_num_rev_passes(), 1U);
  EXPECT_EQ(all.begin()->second.get_num_no_AD_fwd_passes(), 1U);
  EXPECT_EQ(all.begin()->second.get_chain_stack_used(), 2U);
}

TEST_F(TapeTest, HessiansMatchTheClosedForm) {
  const auto f = [](const auto& x) { return x[0] * x[0] * exp(x[1]); };
  const Eigen::VectorXd x = Eigen::Vector2d(3, 0);
  const Eigen::Matrix2d expected{{2, 6}, {6, 9}};
  double value = 0;
  Eigen::VectorXd vector;
  Eigen::MatrixXd second;
  hessian(f, x, value, vector, second);
  EXPECT_EQ(value, 9);
  EXPECT_EQ(vector, Eigen::Vector2d(6, 9));
  EXPECT_EQ(second, expected);
  internal::finite_diff_hessian_auto(f, x, value, vector, second);
  EXPECT_TRUE(second.isApprox(expected, 1e-8));
  internal::finite_diff_hessian_times_vector_auto(f, x, Eigen::Vector2d(1, 2), value, vector);
  EXPECT_TRUE(vector.isApprox(Eigen::Vector2d(14, 24), 1e-8));
}

}  // namespace
}  // namespace stan::math
