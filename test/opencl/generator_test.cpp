// The kernel generator's own interface, against Eigen and the CPU's functions.
#include <stan/math/names/distributions/normal.hpp>
#include <stan/math/names/functions/log_exp.hpp>
#include <stan/math/names/functions/operators.hpp>
#include <stan/math/names/functions/power.hpp>
#include <stan/math/names/fuse.hpp>
#include <stan/math/names/matrix/reductions.hpp>
#include <stan/math/opencl/generator/operators.hpp>
#include <stan/math/opencl/generator/plan.hpp>
#include <stan/math/opencl/generator/shapes.hpp>
#include <stan/math/opencl/twins/slices.hpp>
#include <test/opencl/twin_inputs.hpp>

#include <gtest/gtest.h>

#include <stdexcept>

namespace gemel::test::twin_inputs {
namespace {

using math::matrix_cl;
using opencl::DeviceVar;
using opencl::lazy;
using Matrix = Eigen::MatrixX<var>;

class Generator : public testing::Test {
 protected:
  Generator() { opencl::force_device(true); }
  ~Generator() override { opencl::force_device(was_forced_); }

  static std::size_t launches_of(auto call) {
    const std::size_t before = opencl::launch_count();
    call();
    return opencl::launch_count() - before;
  }

  const MatrixXd x = wave(13, 7, 0);
  const MatrixXd y = wave(13, 7, 1);
  matrix_cl<double> a = to_matrix_cl(x);
  matrix_cl<double> b = to_matrix_cl(y);

 private:
  bool was_forced_ = opencl::is_device_forced();
  math::nested_rev_autodiff scope_;
};

void expect_near(const matrix_cl<double>& found, const MatrixXd& wanted) {
  ASSERT_EQ(found.rows(), wanted.rows());
  ASSERT_EQ(found.cols(), wanted.cols());
  EXPECT_TRUE(from_matrix_cl(found).isApprox(wanted, 1e-14));
}

// The CPU's side of a case, one element at a time.
Matrix each(Index rows, Index cols, const std::function<var(Index, Index)>& f) {
  Matrix result(rows, cols);
  for (Index k = 0; k < result.size(); ++k) {
    result(k) = f(k % rows, k / rows);
  }
  return result;
}

TEST(ExpressionParity, ArithmeticFunctionsAndChoices) {
  const auto host = [](const OnHost& x) {
    return each(x.rows, x.cols, [&](Index i, Index j) {
      const var t = x.m(i, j) * x.s - x.n(i, j);
      return t > 0 && !(t > 1) ? math::log(t) : -math::log1p_exp(t) / x.s + t;
    });
  };
  const auto device = [](const OnCard& x) {
    const auto t = x.m * x.s - x.n;
    return select(t > 0 && !(t > 1), math::log(t), -math::log1p_exp(t) / x.s + t);
  };
  compare("expression", host, device);
}

TEST(ExpressionParity, BroadcastsAndIndices) {
  const auto host = [](const OnHost& x) {
    return each(x.rows, x.cols, [&](Index i, Index j) {
      return x.u[i] * x.r[j] + static_cast<double>((i + 1) - (j + 1));
    });
  };
  const auto device = [](const OnCard& x) {
    return math::elt_multiply(broadcast(x.u, x.rows, x.cols), broadcast(x.r, x.rows, x.cols)) +
           (opencl::row_index(x.rows, x.cols) - opencl::col_index(x.rows, x.cols));
  };
  compare("expression", host, device);
}

void compare_lines(double start, var (*combine)(var, var), auto by_row, auto by_column) {
  const auto lines = [=](const Matrix& m) {
    return each(m.rows(), 1, [&](Index i, Index) {
      var total = start;
      for (Index j = 0; j < m.cols(); ++j) {
        total = combine(total, m(i, j));
      }
      return total;
    });
  };
  compare(
      "expression", [&](const OnHost& x) { return lines(x.m); },
      [&](const OnCard& x) { return by_row(x.m); });
  compare(
      "expression", [&](const OnHost& x) { return Matrix(lines(x.m.transpose()).transpose()); },
      [&](const OnCard& x) { return by_column(x.m); });
}

TEST(ExpressionParity, RowsAndColumns) {
  using M = const DeviceVar&;
  compare_lines(
      0, [](var p, var q) { return p + q; }, [](M m) { return rowwise_sum(m); },
      [](M m) { return colwise_sum(m); });
  compare_lines(
      1, [](var p, var q) { return p * q; }, [](M m) { return rowwise_prod(m); },
      [](M m) { return colwise_prod(m); });
  compare_lines(
      inf, [](var p, var q) { return q < p ? q : p; }, [](M m) { return rowwise_min(m); },
      [](M m) { return colwise_min(m); });
  compare_lines(
      -inf, [](var p, var q) { return q > p ? q : p; }, [](M m) { return rowwise_max(m); },
      [](M m) { return colwise_max(m); });
}

// Nearly all of them fall in one group, and the second group is empty.
std::vector<int> skewed(Index count) {
  std::vector<int> indices(count);
  for (Index k = 0; k < count; ++k) {
    indices[k] = k % 11 == 3 ? 3 + static_cast<int>(k % 4) : 1;
  }
  return indices;
}

TEST(ExpressionParity, GatherAndScatter) {
  const auto gathered = [](const OnHost& x) {
    const std::vector<int> at = skewed(x.m.size());
    return each(x.m.size(), 1, [&](Index k, Index) {
      math::check_range("gather", "element", x.rows, at[k]);
      return x.u[at[k] - 1];
    });
  };
  compare("expression", gathered, [](const OnCard& x) { return gather(x.u, skewed(x.m.size())); });
  const auto scattered = [](const OnHost& x) {
    Matrix totals = each(x.rows, 1, [](Index, Index) { return 0; });
    for (Index k = 0; const int at : skewed(x.m.size())) {
      math::check_range("scatter_add", "element", x.rows, at);
      totals(at - 1) += x.m(k++);
    }
    return totals;
  };
  compare("expression", scattered,
          [](const OnCard& x) { return scatter_add(x.m, skewed(x.m.size()), x.rows); });
}

TEST(ExpressionParity, BlockOfVariablesAsATarget) {
  const auto host = [](const OnHost& x) {
    return each(x.rows, x.cols, [&](Index i, Index j) { return x.m(i == 0 ? 0 : i - 1, j); });
  };
  const auto device = [](const OnCard& x) {
    DeviceVar m = x.m;
    if (x.rows > 0) {
      math::block(m, 2, 1, x.rows - 1, x.cols) = math::block(m, 1, 1, x.rows - 1, x.cols);
    }
    return m;
  };
  compare("expression", host, device);
}

TEST(ExpressionParity, DensityOfAnExpression) {
  const auto host = [](const OnHost& x) {
    return math::normal_lpdf<true>(x.v, math::add(x.s, x.u), x.s);
  };
  const auto device = [](const OnCard& x) { return math::normal_lpdf<true>(x.v, x.s + x.u, x.s); };
  compare("expression", host, device, Values::special);
}

// The root of y + c y^3 = |x|, by Newton's method.
constexpr auto cubic_root = [](auto x, auto c) {
  const auto size = select(x < 0, -x, x);
  const auto solve = [c](auto target) {
    return get<0>(iterate<Common<decltype(target), decltype(c)>>(
        bundle(target, 1.0), [](auto, auto change) { return abs(change) > 1e-15; },
        [&](auto, auto y, auto) {
          const auto change = (y + c * y * y * y - target) / (1 + 3 * c * y * y);
          return bundle(y - change, change);
        },
        50));
  };
  return branch(size < 1e-9, [](auto target) { return target; }, solve, size);
};

TEST(ExpressionParity, OwnFormulaWithItsGradient) {
  expect_gradient<false>([](const auto& u, const auto& c) { return fuse(cubic_root, u, c); },
                         VectorXd(wave(9, 0.5)), 0.7);
  compare(
      "expression", [](const OnHost& x) { return fuse(cubic_root, x.u, x.s); },
      [](const OnCard& x) { return fuse(cubic_root, lazy(x.u), x.s); });
}

TEST_F(Generator, FusesAndComputesARepeatedPartOnce) {
  const auto both = [&](const auto& p, const auto& q) {
    return evaluate(math::exp(p + q) * 2, math::exp(p + q) - p);
  };
  const MatrixXd e = (x + y).array().exp();
  EXPECT_EQ(launches_of([&] {
              const auto [twice, less] = both(a, b);
              expect_near(twice, 2 * e);
              expect_near(less, e - x);
            }),
            opencl::is_deferred("expression") ? 0 : 1);
  opencl::Plan plan;
  plan.add((math::exp(a + b) - math::exp(a + b)).tree().node());
  EXPECT_EQ(plan.steps.size(), 5);
  const auto [wide, narrow] = evaluate(a + b, math::row(a, 2) + math::row(b, 3));
  expect_near(wide, x + y);
  expect_near(narrow, x.row(1) + y.row(2));
}

TEST_F(Generator, AliasingIsSafe) {
  const matrix_cl<double> before = a;
  a = lazy(a);
  expect_near(a, x);
  a = math::transpose(a);
  expect_near(a, x.transpose());
  a = math::transpose(a);
  MatrixXd wanted = x;
  math::block(a, 2, 2, 12, 6) = math::block(a, 1, 1, 12, 6);
  wanted.block(1, 1, 12, 6) = x.block(0, 0, 12, 6);
  expect_near(a, wanted);
  math::block(a, 1, 1, 13, 7) = a;
  expect_near(a, wanted);
  math::block(a, 1, 1, 7, 7) = math::transpose(math::block(a, 3, 1, 7, 7)) + 1;
  wanted.block(0, 0, 7, 7) = (wanted.block(2, 0, 7, 7).transpose().array() + 1).eval();
  expect_near(a, wanted);
  expect_near(before, x);
}

TEST_F(Generator, ABlockIsWrittenInPlaceUnlessSomethingElseCanSeeIt) {
  for (const bool forced : {true, false}) {
    opencl::force_device(forced);
    matrix_cl<double> c = a + b;
    const void* const storage = c.identity();
    math::block(c, 1, 2, 13, 1) = math::col(b, 1);
    EXPECT_EQ(c.identity(), storage);
    const auto pending = lazy(c);
    math::block(c, 1, 1, 13, 7) = 5;
    EXPECT_EQ(from_matrix_cl(c), MatrixXd::Constant(13, 7, 5));
    EXPECT_EQ(from_matrix_cl(pending).col(1), y.col(0));
  }
}

TEST_F(Generator, ErrorsNameTheElementAndLeaveTheTarget) {
  const auto message = [](auto call) -> std::string {
    try {
      call();
    } catch (const std::logic_error& error) {
      return error.what();
    }
    return "none";
  };
  const std::string wanted = message([&] { math::log1p(MatrixXd(x + y)); });
  EXPECT_NE(wanted, "none");
  EXPECT_EQ(message([&] { math::block(a, 1, 1, 13, 7) = math::log1p(a + b); }), wanted);
  EXPECT_EQ(message([&] { rowwise_sum(math::log1p(a + b)); }), wanted);
  expect_near(a, x);
  EXPECT_THROW(math::block(a, 1, 1, 2, 2) = b, std::invalid_argument);
  EXPECT_THROW(a + math::transpose(b), std::invalid_argument);
  EXPECT_THROW((a < math::col(b, 1)).eval(), std::invalid_argument);
  EXPECT_THROW(broadcast(a, 26, 7), std::invalid_argument);
  EXPECT_THROW(gather(a, std::vector{1, 0}).eval(), std::out_of_range);
  EXPECT_THROW(math::head(a, 2), std::invalid_argument);
}

TEST_F(Generator, ALongChainIsSplit) {
  opencl::force_device(false);
  const DeviceVar start = a;
  opencl::Expression<var> total = start;
  for (int k = 1; k <= 2000; ++k) {
    total = total + start / k;
  }
  EXPECT_LE(total.tree().node()->weight, opencl::Node::most_weight);
  const double factor = 1 + VectorXd::LinSpaced(2000, 1, 2000).cwiseInverse().sum();
  expect_near(total.eval().val(), factor * x);
  math::sum(total).grad();
  expect_near(start.adj(), MatrixXd::Constant(13, 7, factor));
}

TEST_F(Generator, AdjointsAddUpOverSweepsUntilTheyAreReset) {
  const DeviceVar leaf = a;
  const DeviceVar twice = leaf * 2;
  const var total = opencl::reduced(opencl::Tree(twice)).variable();
  for (const double wanted : {2, 4}) {
    total.grad();
    expect_near(leaf.adj(), MatrixXd::Constant(13, 7, wanted));
  }
  math::set_zero_all_adjoints();
  expect_near(leaf.adj(), MatrixXd::Zero(13, 7));
  total.grad();
  expect_near(leaf.adj(), MatrixXd::Constant(13, 7, 2));
  EXPECT_THROW(twice.adj(), std::logic_error);
}

TEST_F(Generator, IndicesPassTwoToThe31) {
  constexpr Index side = 100'000;
  const auto places = opencl::row_index(side, side) + opencl::col_index(side, side) * side;
  const auto corner = math::block(places, side, side, 1, 1);
  EXPECT_EQ(from_matrix_cl(corner)(0), side + side * side);
  const opencl::Expression<double> far(opencl::Tree::counting({3, 1}, 0, Index{1} << 40U, 0));
  EXPECT_EQ(from_matrix_cl(far)(2), 0x1p41);
  EXPECT_THROW(opencl::sorting_order(places.tree()), std::length_error);
  EXPECT_THROW(opencl::row_index(Index{1} << 40U, Index{1} << 40U), std::length_error);
}

}  // namespace
}  // namespace gemel::test::twin_inputs
