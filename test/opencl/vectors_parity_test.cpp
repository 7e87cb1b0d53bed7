// The twins that reduce, order or transform whole vectors and matrices.
#include <stan/math/opencl/twins/slices.hpp>
#include <stan/math/opencl/twins/sorting.hpp>
#include <stan/math/opencl/twins/transforms.hpp>
#include <test/opencl/twin_inputs.hpp>

#include <gtest/gtest.h>

#include <limits>

namespace gemel::test::twin_inputs {
namespace {

constexpr Values special = Values::special;

TEST(VectorsParity, Reductions) {
  compare("max", CALL(max(x.m)), special);
  compare("min", CALL(min(x.m)), special);
  compare("prod", CALL(prod(x.m)));
  compare("prod", CALL(prod(math::add(1, math::multiply(0.01, x.m)))));
  compare("norm2", CALL(norm2(x.m)), special);
  compare("sd", CALL(sd(x.m)), special);
  compare("distance", CALL(distance(x.u, x.v)), special);
  compare("cumulative_sum", CALL(cumulative_sum(x.u)), special);
  compare("trace", CALL(trace(x.m)));
  compare("trace_dot", CALL(trace_dot(x.m, x.n)));
  compare("rows_dot_product", CALL(rows_dot_product(x.m, x.n)), special);
  compare("columns_dot_product", CALL(columns_dot_product(x.m, x.n)));
  compare("rows_dot_self", CALL(rows_dot_self(x.m)));
  compare("columns_dot_self", CALL(columns_dot_self(x.m)));
}

TEST(VectorsParity, Softmax) {
  compare("log_sum_exp.container", CALL(log_sum_exp(x.m)), special);
  compare("softmax", CALL(softmax(x.u)), special);
  compare("log_softmax", CALL(log_softmax(x.u)), special);
  compare("log_mix.weights", CALL(log_mix(math::softmax(x.v), x.u)), special);
  compare("log_mix.weights", CALL(log_mix(x.v, x.u)));
}

TEST(VectorsParity, Orders) {
  compare("sort_asc", CALL(sort_asc(x.u)), special);
  compare("sort_desc", CALL(sort_desc(x.u)), special);
  compare("sort_indices_asc", CALL(sort_indices_asc(x.u)), special);
  compare("sort_indices_desc", CALL(sort_indices_desc(x.u)), special);
  compare("rank", CALL(rank(x.u, 5)), special);
  compare("quantile", CALL(quantile(x.u, x.s)));
  compare("quantile", CALL(quantile(x.u, std::vector{0.0, 0.31, 0.5, 1.0})), special);
  compare("quantile", CALL(quantile(x.u, std::vector{0.5, 1.5})));
}

// Each has ties, and the last two overflow an int.
TEST(VectorsParity, Integers) {
  constexpr int most = std::numeric_limits<int>::max();
  for (const std::vector<int>& n : std::vector<std::vector<int>>{
           {3, -1, 3, 2, -1, 7, 3}, {most, 5, 0, 5}, {-70'000, 70'000, 70'000}}) {
    const auto check = [&](const char* name, auto f) {
      const auto numbers = [](const std::vector<var>& x) {
        return weighted_gradient([&](const auto&) { return x; }, {});
      };
      expect_parity(
          sized(name, "integers", static_cast<Index>(n.size())),
          [&] { return numbers(outputs_of(f(n))); },
          [&] { return numbers(outputs_of(f(to_matrix_cl(n)))); });
    };
    check("max", CALL(max(x)));
    check("prod", CALL(prod(x)));
    check("cumulative_sum", CALL(cumulative_sum(x)));
    check("sort_asc", CALL(sort_asc(x)));
    check("sort_indices_desc", CALL(sort_indices_desc(x)));
  }
}

// The constrained value, and then the log Jacobian.
#define CONSTRAINED(function, argument)                                      \
  [](const auto& x) {                                                        \
    var lp = 0;                                                              \
    std::vector<var> all = outputs_of(math::function<true>(x.argument, lp)); \
    all.push_back(lp);                                                       \
    return all;                                                              \
  }

// An inverse sees a valid value, and then one that is not.
TEST(VectorsParity, Transforms) {
  compare("ordered_constrain", CONSTRAINED(ordered_constrain, u), special);
  compare("ordered_free", CALL(ordered_free(math::sort_asc(x.u))));
  compare("ordered_free", CALL(ordered_free(x.u)));
  compare("positive_ordered_constrain", CONSTRAINED(positive_ordered_constrain, u));
  compare("positive_ordered_free", CALL(positive_ordered_free(math::sort_asc(math::add(x.u, 1)))));
  compare("positive_ordered_free", CALL(positive_ordered_free(math::sort_asc(x.u))));
  compare("simplex_constrain", CONSTRAINED(simplex_constrain, u), special);
  compare("simplex_free", CALL(simplex_free(math::softmax(x.u))));
  compare("simplex_free", CALL(simplex_free(x.u)));
  compare("stochastic_column_constrain", CONSTRAINED(stochastic_column_constrain, m));
  compare("stochastic_column_free",
          CALL(stochastic_column_free(math::stochastic_column_constrain(x.m))));
  compare("stochastic_row_constrain", CONSTRAINED(stochastic_row_constrain, m));
  compare("stochastic_row_free", CALL(stochastic_row_free(math::stochastic_row_constrain(x.m))));
  compare("stochastic_row_free", CALL(stochastic_row_free(math::add(x.m, 1))));
  compare("sum_to_zero_constrain", CONSTRAINED(sum_to_zero_constrain, u));
  compare("sum_to_zero_constrain", CALL(sum_to_zero_constrain(x.m)));
  compare("sum_to_zero_constrain", CALL(sum_to_zero_constrain(math::to_matrix(x.u))));
  compare("sum_to_zero_free", CALL(sum_to_zero_free(math::sum_to_zero_constrain(x.u))));
  compare("sum_to_zero_free", CALL(sum_to_zero_free(math::sum_to_zero_constrain(x.m))));
  compare("sum_to_zero_free", CALL(sum_to_zero_free(x.m)));
  compare("unit_vector_constrain", CONSTRAINED(unit_vector_constrain, u), special);
  compare("unit_vector_free", CALL(unit_vector_free(math::unit_vector_constrain(x.u))));
  compare("unit_vector_free", CALL(unit_vector_free(x.u)));
}

}  // namespace
}  // namespace gemel::test::twin_inputs
