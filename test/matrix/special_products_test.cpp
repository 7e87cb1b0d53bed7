#include <stan/math/names/matrix/csr.hpp>
#include <stan/math/names/matrix/products.hpp>
#include <test/support/containers.hpp>

namespace {

using namespace stan::math;
using namespace gemel::test;
using Eigen::MatrixXd, Eigen::VectorXd;
using Ints = std::vector<int>;
using SpecialProducts = OnTape;

const MatrixXd square_matrix = some_matrix(3, 3);
const MatrixXd tall = some_matrix(3, 2, 4);
const MatrixXd small = some_matrix(2, 2, 5);
const VectorXd column = some_vector(3);

TEST_F(SpecialProducts, Values) {
  const MatrixXd& a = square_matrix;
  const MatrixXd& b = tall;
  const MatrixXd c = some_matrix(3, 2, 6);
  const MatrixXd form = b.transpose() * a * b;
  expect_matrix(diag_pre_multiply(column, b), column.asDiagonal() * b);
  expect_matrix(diag_post_multiply(b.transpose(), column.transpose()),
                b.transpose() * column.asDiagonal());
  expect_matrix(quad_form_diag(a, column), column.asDiagonal() * a * column.asDiagonal());
  expect_matrix(rows_dot_product(b, c), (b * c.transpose()).diagonal());
  expect_matrix(columns_dot_product(b, c), (b.transpose() * c).diagonal().transpose());
  expect_matrix(rows_dot_self(b), b.rowwise().squaredNorm());
  expect_matrix(columns_dot_self(column.transpose()), column.transpose().cwiseAbs2());
  expect_matrix(quad_form(a, b), form);
  expect_matrix(quad_form_sym(a + a.transpose(), b), form + form.transpose());
  EXPECT_NEAR(quad_form(a, column), column.dot(a * column), 1e-13);
  EXPECT_NEAR(dot_product(column, a.row(1)), a.row(1).dot(column), 1e-13);
  EXPECT_NEAR(dot_self(column), column.squaredNorm(), 1e-13);
  EXPECT_NEAR(trace(b), b.trace(), 1e-13);
  EXPECT_NEAR(trace_dot(b.transpose(), c), (b.transpose() * c).trace(), 1e-13);
  EXPECT_NEAR(trace_quad_form(a, b), form.trace(), 1e-13);
  EXPECT_NEAR(trace_gen_quad_form(small, a, b), (small * form).trace(), 1e-13);
  EXPECT_EQ(dot_product(Ints{1, 2}, std::vector{0.5, 4.0}), 8.5);
}

TEST_F(SpecialProducts, SelfProductsAreExactlySymmetric) {
  for (const MatrixXd& x : {tall, some_matrix(2, 5), some_matrix(31, 9), MatrixXd(2, 0)}) {
    const MatrixXd lower = x.triangularView<Eigen::Lower>();
    const MatrixXd product = tcrossprod(x);
    expect_matrix(product, x * x.transpose());
    expect_matrix(crossprod(x), x.transpose() * x);
    expect_matrix(multiply_lower_tri_self_transpose(x), lower * lower.transpose());
    EXPECT_TRUE(product == product.transpose());
    const MatrixXd scaled = quad_form_diag(product, some_vector(x.rows()));
    EXPECT_TRUE(scaled == scaled.transpose());
  }
}

// These shapes take several blocks of columns. The gradient of sum(w .* l l') is (w + w') l.
TEST_F(SpecialProducts, LowerSelfProductHasItsAdjointInBlocks) {
  for (const MatrixXd& x : {some_matrix(30, 30), some_matrix(60, 27), some_matrix(13, 20)}) {
    const MatrixXd lower = x.triangularView<Eigen::Lower>();
    const MatrixXd w = some_matrix(x.rows(), x.rows(), 3) / 8;
    const var_value<MatrixXd> vars = x;
    multiply_lower_tri_self_transpose(vars).adj() = w;
    gemel::tape.sweep();
    expect_matrix(vars.adj(), MatrixXd((w + w.transpose()) * lower).triangularView<Eigen::Lower>());
  }
}

TEST_F(SpecialProducts, Gradients) {
  expect_gradient(
      [](const auto& a, const auto& x, const auto& b) {
        return std::vector{eval(diag_pre_multiply(x, b)),
                           eval(diag_post_multiply(transpose(b), x)),
                           eval(quad_form_diag(a, reverse(x))),
                           eval(quad_form(a, b)),
                           eval(quad_form_sym(tcrossprod(a), b)),
                           eval(crossprod(b)),
                           eval(multiply_lower_tri_self_transpose(b)),
                           eval(diag_pre_multiply(x, tall)),
                           eval(diag_pre_multiply(column, b))};
      },
      square_matrix, column, tall);
  expect_gradient(
      [](const auto& a, const auto& x, const auto& b) {
        return std::vector{dot_product(x, row(a, 2)),
                           dot_product(column, x),
                           dot_self(x),
                           quad_form(a, x),
                           trace_dot(a, a),
                           trace(a),
                           trace_quad_form(a, b),
                           trace_gen_quad_form(crossprod(b), a, b)};
      },
      square_matrix, column, tall);
  expect_gradient(
      [](const auto& a) {
        return std::vector{eval(rows_dot_product(a, transpose(a))), eval(rows_dot_self(a)),
                           eval(transpose(columns_dot_product(square_matrix, a))),
                           eval(transpose(columns_dot_self(a)))};
      },
      some_matrix(3, 3, 7));
}

TEST_F(SpecialProducts, BadShapes) {
  EXPECT_THROW(dot_product(column, VectorXd(2)), std::invalid_argument);
  EXPECT_THROW(diag_pre_multiply(column, small), std::invalid_argument);
  EXPECT_THROW(diag_post_multiply(tall, column), std::invalid_argument);
  EXPECT_THROW(quad_form_diag(tall, column), std::invalid_argument);
  EXPECT_THROW(quad_form(tall, small), std::invalid_argument);
  EXPECT_THROW(quad_form(small, column), std::invalid_argument);
  EXPECT_THROW(quad_form_sym(square_matrix, column), std::domain_error);
  EXPECT_THROW(trace_dot(tall, tall), std::invalid_argument);
  EXPECT_THROW(trace_gen_quad_form(square_matrix, square_matrix, tall), std::invalid_argument);
  EXPECT_THROW(rows_dot_product(tall, tall.transpose()), std::invalid_argument);
}

const Ints columns{1, 2, 3, 1};
const Ints starts{1, 3, 3, 4, 5};
const VectorXd entries = Eigen::Vector4d(19, 27, 52, 81);

TEST_F(SpecialProducts, CompressedRows) {
  const MatrixXd dense{{19, 27, 0}, {0, 0, 0}, {0, 0, 52}, {81, 0, 0}};
  expect_matrix(csr_extract_w(dense), entries);
  EXPECT_EQ(csr_extract_v(dense), columns);
  EXPECT_EQ(csr_extract_u(dense), starts);
  expect_matrix(csr_to_dense_matrix(4, 3, entries, columns, starts), dense);
  expect_matrix(csr_matrix_times_vector(4, 3, entries, columns, starts, column), dense * column);
  expect_matrix(csr_to_dense_matrix(0, 2, VectorXd(0), {}, {1}), MatrixXd(0, 2));
  expect_gradient(
      [](const auto& w, const auto& b) {
        const auto again = csr_extract_w(csr_to_dense_matrix(4, 3, w, columns, starts));
        return csr_matrix_times_vector(4, 3, again, Ints(columns), Ints(starts), b);
      },
      some_vector(4), column);
}

TEST_F(SpecialProducts, BadCompressedRows) {
  EXPECT_THROW(csr_to_dense_matrix(4, 2, entries, columns, starts), std::out_of_range);
  EXPECT_THROW(csr_to_dense_matrix(4, 3, entries, {1, 0, 3, 1}, starts), std::out_of_range);
  EXPECT_THROW(csr_to_dense_matrix(3, 3, entries, columns, starts), std::invalid_argument);
  EXPECT_THROW(csr_to_dense_matrix(4, 3, column, columns, starts), std::invalid_argument);
  for (const Ints& bad : {Ints{0, 3, 3, 4, 5}, Ints{1, 9, 3, 4, 5}, Ints{1, 3, 3, 4, 6}}) {
    EXPECT_THROW(csr_to_dense_matrix(4, 3, entries, columns, bad), std::invalid_argument);
  }
  EXPECT_THROW(csr_matrix_times_vector(4, 3, entries, columns, starts, entries),
               std::invalid_argument);
}

}  // namespace
