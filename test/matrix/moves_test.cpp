// As in a model, where a Map of doubles is data that outlives the tape.
#define GEMEL_MAPS_OUTLIVE_TAPE

#include <stan/math/names/matrix/builders.hpp>
#include <stan/math/names/matrix/combine.hpp>
#include <stan/math/names/matrix/reshape.hpp>
#include <stan/math/names/matrix/slices.hpp>
#include <test/support/containers.hpp>

#include <limits>

namespace {

using namespace stan::math;
using namespace gemel::test;
using Eigen::MatrixXd, Eigen::RowVectorXd, Eigen::VectorXd;
using Ints = std::vector<int>;
using Doubles = std::vector<double>;
using VarMatrix = Eigen::Matrix<var, -1, -1>;
using Moves = OnTape;

const MatrixXd m = some_matrix(3, 4);
const VectorXd v = some_vector(7);
const RowVectorXd r = some_vector(4, 3).transpose();

void expect_slices_of(const auto& x) {
  expect_matrix(transpose(x), m.transpose());
  expect_matrix(block(x, 2, 2, 2, 3), m.block(1, 1, 2, 3));
  expect_matrix(block(x, 4, 5, 0, 0), MatrixXd(0, 0));
  expect_matrix(col(x, 4), m.col(3));
  expect_matrix(row(x, 2), m.row(1));
  expect_matrix(sub_col(x, 2, 3, 2), m.block(1, 2, 2, 1));
  expect_matrix(sub_row(x, 2, 2, 3), m.block(1, 1, 1, 3));
  expect_matrix(diagonal(x), m.diagonal());
  expect_matrix(tail(reverse(row(x, 3)), 3), m.row(2).reverse().tail(3));
  expect_matrix(segment(to_vector(x), 3, 5), m.reshaped().segment(2, 5));
  expect_matrix(head(to_row_vector(transpose(x)), 4), m.row(0));
  expect_matrix(rep_matrix(row(x, 1), 2), m.row(0).replicate(2, 1));
  expect_matrix(to_matrix(x, 6, 2, 0), m.reshaped(2, 6).transpose());
}

TEST_F(Moves, SlicesOfEveryForm) {
  MatrixXd storage = m;
  expect_slices_of(m);
  expect_slices_of(Eigen::Map<MatrixXd>(storage.data(), 3, 4));
  expect_slices_of(VarMatrix(m.cast<var>()));
  expect_slices_of(to_matrix(VarMatrix(m.cast<var>())));
  expect_slices_of(to_var_value(m));
  expect_matrix(row(2 * m, 2), 2 * m.row(1));
  expect_matrix(transpose(to_var_value(m).block(1, 1, 2, 3).rowwise_reverse()),
                m.block(1, 1, 2, 3).rowwise().reverse().transpose());
}

TEST_F(Moves, Gradients) {
  expect_gradient(
      [](const auto& x) {
        return append_col(transpose(block(x, 1, 2, 2, 3)), rep_matrix(reverse(diagonal(x)), 2));
      },
      m);
  expect_gradient(
      [](const auto& x, const auto& a) {
        return diag_matrix(append_row(append_row(0.5, segment(x, 2, 2)), rep_vector(a, 7)));
      },
      v, 1.5);
  expect_gradient(
      [](const auto& x) { return to_array_2d(symmetrize_from_lower_tri(to_matrix(x, 2, 2, 0))); },
      r);
  expect_gradient([](const auto& x) { return to_matrix(append_array(reverse(x), head(x, 1))); },
                  std::vector{r, RowVectorXd(2 * r)});
}

TEST_F(Moves, MovedVarsLeaveTheTapeAlone) {
  const VarMatrix x = m.cast<var>();
  const auto slots = gemel::tape.slot_count();
  const auto y = append_col(transpose(x), rep_vector(x(1, 1), 4));
  EXPECT_EQ(gemel::tape.slot_count(), slots);
  EXPECT_EQ(y(3, 2).slot(), x(2, 3).slot());
  static_assert(std::is_same_v<decltype(eval(y)), VarMatrix>);
}

TEST_F(Moves, OnlyModelDataIsViewed) {
  MatrixXd storage = m;
  const Eigen::Map<MatrixXd> data(storage.data(), 3, 4);
  EXPECT_EQ(gemel::lasting_span(tail(col(data, 2), 2)).data, &storage(1, 1));
  static_assert(std::is_same_v<decltype(eval(transpose(data))), MatrixXd>);
  static_assert(std::is_same_v<decltype(eval(row(data, 1))), RowVectorXd>);
  static_assert(std::is_same_v<decltype(col(storage, 1)), VectorXd>);
}

TEST_F(Moves, ResultsDoNotFollowLaterWrites) {
  var_value<VectorXd> x(v);
  const auto part = head(x, 2);
  const auto array = to_array_1d(x);
  auto copies = rep_array(x, 2, 2);
  const auto last = tail(copies, 1);
  x.head(2) = VectorXd::Zero(2);
  copies[1][0].head(2) = VectorXd::Zero(2);
  expect_matrix(part, v.head(2));
  expect_matrix(copies[1][1], v);
  expect_matrix(copies[0][0], v);
  expect_matrix(last[0][0], v);
  (part.coeff(0) + array[0] + last[0][0].coeff(0) + 10 * x.coeff(0)).grad();
  EXPECT_EQ(x.adj()(0), 3);
}

TEST_F(Moves, RepeatsIntoANamedVarValue) {
  const var a = 2;
  const auto x = rep_vector<var_value<VectorXd>>(a, 7);
  static_assert(std::is_same_v<decltype(x), const var_value<VectorXd>>);
  (x.coeff(0) + x.coeff(6)).grad();
  EXPECT_EQ(a.adj(), 2);
  expect_matrix(rep_row_vector<var_value<RowVectorXd>>(3, 2), MatrixXd::Constant(1, 2, 3));
  expect_matrix(rep_matrix<var_value<MatrixXd>>(v, 2), v.replicate(1, 2));
  expect_matrix(rep_matrix<var_value<MatrixXd>>(x, 2), MatrixXd::Constant(7, 2, 2));
  expect_matrix(rep_matrix<var_value<MatrixXd>>(a, 0, 2), MatrixXd(0, 2));
}

TEST_F(Moves, Combinations) {
  expect_matrix(append_row(m, r), (MatrixXd(4, 4) << m, r).finished());
  expect_matrix(append_col(v, v), v.replicate(1, 2));
  expect_matrix(append_col(1, r), (MatrixXd(1, 5) << 1, r).finished());
  expect_matrix(append_row(VectorXd(0), 2.5), MatrixXd::Constant(1, 1, 2.5));
  expect_matrix(diag_matrix(v), v.asDiagonal());
  expect_matrix(symmetrize_from_lower_tri(m.leftCols(3)),
                m.leftCols(3).selfadjointView<Eigen::Lower>());
}

TEST_F(Moves, Arrays) {
  const std::vector<Ints> a{{1, 2, 3}, {4, 5, 6}};
  EXPECT_EQ(to_array_1d(a), (Ints{1, 2, 3, 4, 5, 6}));
  EXPECT_EQ(to_array_1d(to_matrix(a)), (Doubles{1, 4, 2, 5, 3, 6}));
  EXPECT_EQ(to_array_2d(to_matrix(to_array_1d(a), 2, 3, 0))[1], (Doubles{4, 5, 6}));
  EXPECT_EQ(segment(reverse(a[0]), 2, 2), (Ints{2, 1}));
  EXPECT_EQ(append_array(a[0], Doubles{0.5}), (Doubles{1, 2, 3, 0.5}));
  EXPECT_EQ(dims(rep_array(v, 2, 3, 4)), (Ints{2, 3, 4, 7, 1}));
  EXPECT_EQ(dims(1.5), Ints{});
  EXPECT_EQ(num_elements(rep_array(m, 2)), 24);
  EXPECT_EQ((Ints{stan::math::size(a), stan::math::size(m), rows(m), cols(m)}),
            (Ints{2, 12, 3, 4}));
  expect_matrix(to_matrix(std::vector<RowVectorXd>{}), MatrixXd(0, 0));
}

TEST_F(Moves, Builders) {
  expect_matrix(linspaced_vector(3, 1, 2), Eigen::Vector3d(1, 1.5, 2));
  expect_matrix(linspaced_row_vector(0, 1, 2), MatrixXd(1, 0));
  EXPECT_EQ(linspaced_array(1, 2, 5), Doubles{5});
  EXPECT_EQ(linspaced_int_array(4, 1, 9), (Ints{1, 3, 5, 7}));
  EXPECT_EQ(linspaced_int_array(5, 1, 2), (Ints{1, 1, 1, 2, 2}));
  EXPECT_EQ(linspaced_int_array(3, -2000000000, 2000000000), (Ints{-2000000000, 0, 2000000000}));
  expect_matrix(one_hot_vector(3, 2), Eigen::Vector3d(0, 1, 0));
  EXPECT_EQ(one_hot_int_array(2, 2), (Ints{0, 1}));
  EXPECT_EQ(append_array(zeros_array(1), ones_int_array(2)), (Doubles{0, 1, 1}));
  expect_matrix(uniform_simplex(4), VectorXd::Constant(4, 0.25));
  expect_matrix(identity_matrix(2), diag_matrix(ones_vector(2)));
}

TEST_F(Moves, BadSizesAndIndices) {
  constexpr int huge = std::numeric_limits<int>::max();
  EXPECT_THROW(col(m, 5), std::out_of_range);
  EXPECT_THROW(row(m, 0), std::out_of_range);
  EXPECT_THROW(block(m, 2, 1, 3, 1), std::out_of_range);
  EXPECT_THROW(segment(v, huge, huge), std::out_of_range);
  EXPECT_THROW(tail(Ints{1}, 2), std::out_of_range);
  EXPECT_THROW(head(v, -1), std::domain_error);
  EXPECT_THROW(rep_vector(1, -1), std::domain_error);
  EXPECT_THROW(rep_array(1, 0, -1), std::domain_error);
  EXPECT_THROW(one_hot_array(3, 4), std::domain_error);
  EXPECT_THROW(linspaced_vector(3, 2, 1), std::domain_error);
  EXPECT_THROW(uniform_simplex(0), std::domain_error);
  EXPECT_THROW(to_matrix(v, 2, 3), std::invalid_argument);
  EXPECT_THROW(to_matrix(std::vector<Ints>{{1}, {2, 3}}), std::invalid_argument);
  EXPECT_THROW(append_col(m, v), std::invalid_argument);
  EXPECT_THROW(append_array(std::vector{v}, std::vector{VectorXd(1)}), std::invalid_argument);
  EXPECT_THROW(symmetrize_from_lower_tri(m), std::invalid_argument);
}

}  // namespace
