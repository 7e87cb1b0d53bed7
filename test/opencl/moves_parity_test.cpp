// The twins that build, move or test elements.
#include <stan/math/opencl/twins/builders.hpp>
#include <stan/math/opencl/twins/combine.hpp>
#include <stan/math/opencl/twins/logical.hpp>
#include <stan/math/opencl/twins/sizes.hpp>
#include <stan/math/opencl/twins/slices.hpp>
#include <test/opencl/twin_inputs.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

namespace gemel::test::twin_inputs {
namespace {

using Reals = math::matrix_cl<double>;
using Ints = math::matrix_cl<int>;

// The sizes make some of these slices invalid, and both sides must say so alike.
TEST(MovesParity, Slices) {
  compare("block", CALL(block(x.m, 2, 2, x.rows - 2, x.cols - 1)));
  compare("col", CALL(col(x.m, 2)));
  compare("row", CALL(row(x.m, 4)));
  compare("sub_col", CALL(sub_col(x.m, 2, 3, x.rows - 1)));
  compare("sub_row", CALL(sub_row(x.m, 3, 2, x.cols - 1)));
  compare("diagonal", CALL(diagonal(x.m)));
  compare("segment", CALL(segment(x.u, 2, 4)));
  compare("head", CALL(head(x.u, x.rows - 1)));
  compare("tail", CALL(tail(x.r, 2)));
  compare("reverse", CALL(reverse(x.r)));
}

TEST(MovesParity, Shapes) {
  compare("transpose", CALL(transpose(x.m)));
  compare("to_matrix", CALL(to_matrix(x.m, x.cols, x.rows, 0)));
  compare("to_matrix", CALL(to_matrix(math::transpose(x.m), x.rows, 3)));
  compare("to_matrix", CALL(to_matrix(math::reverse(x.r))));
  compare("to_vector", CALL(to_vector(math::transpose(x.m))));
  compare("to_row_vector", CALL(to_row_vector(math::transpose(x.m))));
  compare("to_array_1d", CALL(to_array_1d(math::transpose(x.m))));
}

TEST(MovesParity, Combinations) {
  compare("append_row", CALL(append_row(x.m, x.r)));
  compare("append_row", CALL(append_row(x.s, x.u)));
  compare("append_col", CALL(append_col(x.u, x.m)));
  compare("append_col", CALL(append_col(x.m, x.r)));
  compare("append_array", CALL(append_array(math::to_array_1d(x.u), math::to_array_1d(x.r))));
  compare("diag_matrix", CALL(diag_matrix(math::head(x.u, std::min(x.rows, 37)))));
  compare("add_diag", CALL(add_diag(x.m, x.s)));
  compare("add_diag", CALL(add_diag(x.m, x.u)));
  compare("add_diag", CALL(add_diag(wave(x.cols, x.rows, 0), x.r)));
  compare("symmetrize_from_lower_tri", CALL(symmetrize_from_lower_tri(x.m)));
  compare("symmetrize_from_lower_tri",
          CALL(symmetrize_from_lower_tri(
              math::block(x.m, 1, 1, std::min(x.rows, x.cols), std::min(x.rows, x.cols)))),
          Values::special);
  compare("diag_pre_multiply", CALL(diag_pre_multiply(x.u, x.m)));
  compare("diag_post_multiply", CALL(diag_post_multiply(x.m, x.r)));
  compare("diag_post_multiply", CALL(diag_post_multiply(x.m, x.u)));
  compare("rep_matrix", CALL(rep_matrix(x.u, x.cols - 1)));
  compare("rep_matrix", CALL(rep_matrix(x.r, 3)));
}

// The two sides of a builder.
#define BUILD(function, Result, ...)                           \
  [](const OnHost& x) { return math::function(__VA_ARGS__); }, \
      [](const OnCard& x) { return math::function<Result>(__VA_ARGS__); }

TEST(MovesParity, Builders) {
  using opencl::DeviceVar;
  compare("rep_vector", BUILD(rep_vector, DeviceVar, x.s, x.rows - 1));
  compare("rep_row_vector", BUILD(rep_row_vector, DeviceVar, x.s, x.rows));
  compare("rep_matrix", BUILD(rep_matrix, DeviceVar, x.s, x.rows, x.cols - 1));
  compare("rep_array", BUILD(rep_array, Ints, -3, x.rows - 1));
  compare("zeros_vector", BUILD(zeros_vector, Reals, x.rows - 1));
  compare("zeros_row_vector", BUILD(zeros_row_vector, Reals, x.rows - 1));
  compare("zeros_array", BUILD(zeros_array, Reals, x.rows - 1));
  compare("zeros_int_array", BUILD(zeros_int_array, Ints, x.rows - 1));
  compare("ones_vector", BUILD(ones_vector, Reals, x.rows));
  compare("ones_row_vector", BUILD(ones_row_vector, Reals, x.rows));
  compare("ones_array", BUILD(ones_array, Reals, x.rows));
  compare("ones_int_array", BUILD(ones_int_array, Ints, x.rows));
  compare("one_hot_vector", BUILD(one_hot_vector, Reals, x.rows, 4));
  compare("one_hot_row_vector", BUILD(one_hot_row_vector, Reals, x.rows, 4));
  compare("one_hot_array", BUILD(one_hot_array, Reals, x.rows, 4));
  compare("one_hot_int_array", BUILD(one_hot_int_array, Ints, x.rows, 4));
  compare("linspaced_vector", BUILD(linspaced_vector, Reals, x.rows, -1, 2.5));
  compare("linspaced_row_vector", BUILD(linspaced_row_vector, Reals, x.rows, -1e9, 1e-3));
  compare("linspaced_array", BUILD(linspaced_array, Reals, x.rows, 3, x.cols));
  compare("linspaced_int_array", BUILD(linspaced_int_array, Ints, x.rows, 2, x.cols));
  compare("linspaced_int_array", BUILD(linspaced_int_array, Ints, x.rows, -2e9, 2e9));
  compare("uniform_simplex", BUILD(uniform_simplex, Reals, x.rows));
  compare("identity_matrix", BUILD(identity_matrix, Reals, std::min(x.rows, 37) - 1));
}

// Of a matrix that a kernel has made.
TEST(MovesParity, Sizes) {
  compare("rows", CALL(rows(math::minus(x.m))));
  compare("cols", CALL(cols(math::minus(x.m))));
  compare("size", CALL(size(math::minus(x.m))));
  compare("num_elements", CALL(num_elements(math::minus(x.m))));
  compare("dims", CALL(dims(math::minus(x.m))));
  const opencl::Expression<double> huge(opencl::zeros({100'000, 100'000}));
  EXPECT_THROW(math::num_elements(huge), std::domain_error);
}

// Whole numbers from -3 to 3, so that some are equal and some are 0.
MatrixXd whole(const Eigen::MatrixX<var>& x, double shift) {
  return x.unaryExpr([=](const var& v) { return std::round(3 * v.val() + shift); });
}

// The CPU has these for scalars. Both sides see the same data.
void compare_scalars(const char* name, double (*host)(double, double),
                     opencl::Tree (*device)(const Reals&, const Reals&), double shift = 0) {
  const auto on_host = [=](const OnHost& x) {
    MatrixXd result = whole(x.m, shift);
    const MatrixXd second = whole(x.n, shift);
    std::transform(result.data(), result.data() + result.size(), second.data(), result.data(),
                   host);
    return result;
  };
  const auto on_device = [=](const OnCard& x) {
    return opencl::Expression<double>(device(to_matrix_cl(whole(from_matrix_cl(x.m), shift)),
                                             to_matrix_cl(whole(from_matrix_cl(x.n), shift))));
  };
  compare(name, on_host, on_device, shift == 0 ? Values::special : Values::ordinary);
}

int as_int(double x) { return static_cast<int>(x); }
Ints as_int(const Reals& x) { return opencl::Tree(x).ints(); }

#define SCALARS(call)                                                                        \
  []([[maybe_unused]] double a, [[maybe_unused]] double b) -> double { return math::call; }, \
      []([[maybe_unused]] const Reals& a, [[maybe_unused]] const Reals& b) {                 \
        return math::call.tree();                                                            \
      }

TEST(MovesParity, TestsAndIntegers) {
  compare_scalars("logical_eq", SCALARS(logical_eq(a, b)));
  compare_scalars("logical_neq", SCALARS(logical_neq(a, b)));
  compare_scalars("logical_lt", SCALARS(logical_lt(a, b)));
  compare_scalars("logical_lte", SCALARS(logical_lte(a, b)));
  compare_scalars("logical_gt", SCALARS(logical_gt(a, b)));
  compare_scalars("logical_gte", SCALARS(logical_gte(a, b)));
  compare_scalars("logical_and", SCALARS(logical_and(a, b)));
  compare_scalars("logical_or", SCALARS(logical_or(a, b)));
  compare_scalars("logical_negation", SCALARS(logical_negation(a)));
  compare_scalars("is_nan", SCALARS(is_nan(a)));
  compare_scalars("is_inf", SCALARS(is_inf(a)));
  compare_scalars("int_step", SCALARS(int_step(a)));
  compare_scalars("step", SCALARS(step(a)));
  compare_scalars("to_int", SCALARS(to_int(a)));
  compare_scalars("to_int", SCALARS(to_int(math::divide(a, 2.0))));
  for (const double shift : {1, -5, 14, 32}) {
    compare_scalars("modulus", SCALARS(modulus(as_int(a), as_int(b))), shift);
    compare_scalars("modulus", SCALARS(modulus(as_int(a), 4)), shift);
    compare_scalars("choose", SCALARS(choose(as_int(a), as_int(b))), shift);
    compare_scalars("choose", SCALARS(choose(as_int(a), 16)), shift);
  }
}

}  // namespace
}  // namespace gemel::test::twin_inputs
