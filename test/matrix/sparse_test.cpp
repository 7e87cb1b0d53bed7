#include <stan/math/names/functions/operators.hpp>
#include <stan/math/names/matrix/sparse.hpp>
#include <test/support/containers.hpp>
#include <test/support/samples.hpp>

namespace gemel::test {

// What a sparse type of another back end looks like.
struct OptedInSparse {
  using Scalar = double;
  struct Drivers;
};

}  // namespace gemel::test

template <>
inline constexpr bool gemel::is_sparse<gemel::test::OptedInSparse> = true;

namespace gemel::test {
namespace {

using Eigen::MatrixXd;
using namespace stan::math;
using ByColumns = Eigen::SparseMatrix<double>;
using ByRows = Eigen::SparseMatrix<double, Eigen::RowMajor>;
using SparseVars = Eigen::SparseMatrix<var>;

template <class... T>
constexpr bool all_sparse = ((Sparse<T> && !EigenObject<T> && !MatrixLike<T> && !Vector<T> &&
                              !gemel::Matrix<T> && !Reals<T> && !Container<T> && !Flat<T>) &&
                             ...);
template <class... T>
constexpr bool none_sparse = (!Sparse<T> && ...);

static_assert(all_sparse<ByColumns, const ByRows&, SparseVars, Eigen::SparseVector<double>,
                         Eigen::Map<const ByRows>, Eigen::Ref<ByColumns>,
                         decltype(ByRows().transpose()), decltype(2 * ByRows()), OptedInSparse>);
static_assert(none_sparse<double, var, MatrixXd, Eigen::VectorXd, var_value<MatrixXd>,
                          VarBlock<Dynamic, 1>, std::vector<double>, std::vector<ByRows>>);
static_assert(HostSparse<ByRows> && !HostSparse<OptedInSparse> && OnDevice<OptedInSparse>);
static_assert(Active<SparseVars> && !Active<ByRows> && Var<ResultScalar<ByRows, SparseVars>>);
static_assert(std::is_same_v<Plain<Eigen::Map<ByRows>>, ByRows>);
static_assert(gemel::Matrix<MatrixXd> && gemel::Matrix<var_value<MatrixXd>> &&
              ColVector<VarBlock<Dynamic, 1>> && gemel::RowVector<Eigen::RowVectorXd> &&
              !EigenObject<var_value<MatrixXd>> && !MatrixLike<std::vector<double>> &&
              Flat<std::vector<var>> && !Flat<std::vector<MatrixXd>>);

MatrixXd with_holes() { return MatrixXd{{0, 2, 0, -1}, {0, 0, 0, 0}, {3, 0.5, 0, 0}}; }

void expect_as_dense(const auto& sparse, const MatrixXd& dense) {
  const MatrixXd right = some_matrix(dense.cols(), 2);
  const Eigen::RowVectorXd left = some_vector(dense.rows());
  expect_matrix(to_matrix(sparse), dense);
  expect_matrix(multiply(sparse, right), multiply(dense, right));
  expect_matrix(multiply(left, sparse), multiply(left, dense));
}

TEST(Sparse, ActsAsItsDenseFormInAnyStorage) {
  for (const MatrixXd& dense : {with_holes(), MatrixXd(0, 3), MatrixXd(2, 0)}) {
    ByRows by_rows = to_sparse_matrix<Eigen::RowMajor>(dense);
    const ByColumns by_columns = to_sparse_matrix(dense);
    EXPECT_EQ(by_rows.nonZeros(), dense.count());
    expect_as_dense(by_rows, dense);
    expect_as_dense(by_columns, dense);
    expect_matrix(to_matrix(2 * by_columns), 2 * dense);
    expect_matrix(to_matrix(multiply(by_columns, by_columns.transpose())),
                  multiply(dense, MatrixXd(dense.transpose())));
    by_rows.reserve(Eigen::VectorXi::Constant(dense.rows(), 3));  // leaves gaps between the rows
    expect_as_dense(by_rows, dense);
    EXPECT_EQ(csr_extract(by_rows), csr_extract(dense));
  }
}

TEST(Sparse, HasDerivativesInEveryMode) {
  const ByRows data = to_sparse_matrix<Eigen::RowMajor>(with_holes());
  const auto f = [&](const auto& w, const auto& b) {
    const auto a = csr_to_sparse_matrix(3, 4, w, {4, 2, 1, 1}, {1, 3, 3, 5});
    std::vector<ScalarOf<decltype(w)>> entries;
    flatten(to_matrix(a), entries);
    flatten(multiply(a, b), entries);
    flatten(multiply(data, b), entries);
    flatten(multiply(some_matrix(2, 3), a), entries);
    flatten(std::get<0>(csr_extract(multiply(a, data.transpose()))), entries);
    return entries;
  };
  expect_gradient(f, some_vector(4), some_matrix(4, 2));
}

TEST(Sparse, RefusesBadShapesAndIndices) {
  const ByRows a(3, 4);
  GEMEL_EXPECT_ERROR(multiply(a, some_matrix(3, 3)), std::invalid_argument, "left factor");
  EXPECT_THROW(multiply(Eigen::RowVectorXd(4), a), std::invalid_argument);
  EXPECT_THROW(csr_to_sparse_matrix(1, 2, some_vector(1), {3}, {1, 2}), std::out_of_range);
}

}  // namespace
}  // namespace gemel::test
