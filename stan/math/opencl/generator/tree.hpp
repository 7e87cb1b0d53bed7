// The kernel generator without types: a matrix as a tree of operations that has not run yet.
//
// Every node is a function of the row and the column, so a transpose, a block or a broadcast only
// changes the layouts of the leaves. expression.hpp has the typed handles for users. Library code
// can use trees directly: it is then compiled once for data and parameters alike.
#pragma once

#include <stan/math/cpu/grid.hpp>
#include <stan/math/opencl/device_var.hpp>
#include <stan/math/opencl/generator/operation.hpp>

#include <functional>
#include <memory>
#include <vector>

namespace gemel::opencl {

struct Node;
using NodePointer = std::shared_ptr<const Node>;

// Keeps a tree's exp and log apart from the kernel lane's primitives, which the twin manifest
// lists by name. Calls find them through this base.
namespace on_trees {
struct Functions {};
}  // namespace on_trees

// Indices count from 0. A tree that holds variables lasts no longer than their tape's scope.
class Tree : public Shape, on_trees::Functions {
 public:
  GEMEL_API Tree(double scalar);  // NOLINT(google-explicit-constructor)
  GEMEL_API explicit Tree(const var& scalar);
  GEMEL_API explicit Tree(const matrix_cl<double>& values);
  GEMEL_API explicit Tree(const matrix_cl<int>& values);
  GEMEL_API explicit Tree(const DeviceVar& variable);
  GEMEL_API Tree(const Shape& shape, NodePointer node);

  // The matrix of first + i * down + j * across.
  GEMEL_API static Tree counting(const Shape& shape, Index first, Index down, Index across);

  const NodePointer& node() const { return node_; }
  bool is_scalar() const { return scalar_; }
  bool holds_ints() const { return ints_; }
  GEMEL_API bool is_active() const;

  // Kernels compute in doubles. This says how the result is to be stored.
  GEMEL_API Tree as_ints(bool ints = true) const;
  // The same values as data.
  GEMEL_API Tree values() const;

  // The caller checks the sizes of these.
  GEMEL_API Tree transposed() const;
  GEMEL_API Tree block(Index i, Index j, Index height, Index width) const;
  GEMEL_API Tree diagonal() const;
  GEMEL_API Tree reversed() const;
  GEMEL_API Tree repeated(const Shape& shape) const;  // a scalar, a row or a column
  GEMEL_API Tree reshaped(const Shape& shape) const;  // runs the tree, unless it is a vector

  // These run the tree.
  GEMEL_API double number() const;
  GEMEL_API var variable() const;
  GEMEL_API matrix_cl<double> reals() const;
  GEMEL_API matrix_cl<int> ints() const;
  GEMEL_API DeviceVar variables() const;

 private:
  GEMEL_API Tree rearranged(const Shape& shape,
                            const std::function<Layout(const Layout&)>& arrange) const;

  NodePointer node_;
  bool scalar_ = false;
  bool ints_ = false;
};

// The operation on each element. A single row or column is repeated to fit the other arguments.
// On scalars alone it runs at once, on the host.
GEMEL_API Tree call(const char* function, const Operation& operation, std::vector<Tree> arguments);

// The same for a function formula, with all of its partials.
template <class F, class... Args>
Tree call(const char* function, const Args&... arguments) {
  return call(function, operation_of<F, sizeof...(Args)>, {Tree(arguments)...});
}

// All of these act on each element. A comparison gives 0 or 1.
GEMEL_API Tree operator+(const Tree& a, const Tree& b);
GEMEL_API Tree operator-(const Tree& a, const Tree& b);
GEMEL_API Tree operator*(const Tree& a, const Tree& b);
GEMEL_API Tree operator/(const Tree& a, const Tree& b);
GEMEL_API Tree operator-(const Tree& a);
GEMEL_API Tree operator<(const Tree& a, const Tree& b);
GEMEL_API Tree operator<=(const Tree& a, const Tree& b);
GEMEL_API Tree operator>(const Tree& a, const Tree& b);
GEMEL_API Tree operator>=(const Tree& a, const Tree& b);
GEMEL_API Tree operator==(const Tree& a, const Tree& b);
GEMEL_API Tree operator!=(const Tree& a, const Tree& b);
GEMEL_API Tree operator&&(const Tree& a, const Tree& b);
GEMEL_API Tree operator||(const Tree& a, const Tree& b);
GEMEL_API Tree operator!(const Tree& a);
GEMEL_API Tree where(const Tree& condition, const Tree& yes, const Tree& no);

namespace on_trees {
GEMEL_API Tree exp(const Tree& x);
GEMEL_API Tree log(const Tree& x);
GEMEL_API Tree log1p(const Tree& x);
GEMEL_API Tree sqrt(const Tree& x);
GEMEL_API Tree abs(const Tree& x);
GEMEL_API Tree trunc(const Tree& x);
}  // namespace on_trees

// adjoint * partial, but 0 where the adjoint is 0.
GEMEL_API Tree chained(const Tree& adjoint, const Tree& partial);

// The source's elements at these column-major indices, which count from 1 as Stan's do.
GEMEL_API Tree gathered(const Tree& source, const Tree& indices);

// Everything from here on runs kernels, or the same formulas on the host where a kernel would be
// slower or is not allowed. Each records its own step on the tape.

// Each tree as a stored matrix. Those of one size share a kernel.
GEMEL_API std::vector<Tree> evaluated(std::vector<Tree> trees);
GEMEL_API Tree evaluated(const Tree& tree);

// A NaN is both the least and the greatest.
enum class Combine : char { sum, product, least, greatest };
enum class Over : char { all, each_column, each_row };

// A scalar, a row vector or a vector. The order of the operations is fixed, so results repeat.
GEMEL_API Tree reduced(const Tree& x, Over over = Over::all, Combine combine = Combine::sum);

// Whether any element is not 0. A tree of ints must be a mask.
GEMEL_API bool any_of(const Tree& x);

// `base` with the elements at `layout` replaced. It is written in place if nothing else holds it.
GEMEL_API Tree placed(Tree base, const Layout& layout, const Tree& part);

// The same for a matrix of data, which a failure leaves as it was.
GEMEL_API void overwrite(matrix_cl<double>& matrix, const Layout& layout, const Tree& part);
GEMEL_API void overwrite(matrix_cl<int>& matrix, const Layout& layout, const Tree& part);

// Running sums down each column. Running products are for data alone.
GEMEL_API Tree scanned(const Tree& x, Combine combine = Combine::sum);

// A vector whose element k is the sum of the values whose index is k, counted from 1.
GEMEL_API Tree scattered(const Tree& values, const Tree& indices, Index size);

// The indices, from 1, that put elements with no NaN in ascending order. Ties keep their order.
GEMEL_API Tree sorting_order(const Tree& x);

// For a hand-written adjoint: a variable with these values. In the sweep, `step` receives its
// adjoint, and passes it on with pull_back to trees that were evaluated before this call.
GEMEL_API Tree recorded(const Tree& values, std::function<void(const Tree& adjoint)> step);
GEMEL_API void pull_back(const Tree& stored, const Tree& adjoint);

}  // namespace gemel::opencl

#ifndef GEMEL_COMPILED
#include <stan/math/opencl/generator/evaluate.cpp>
#include <stan/math/opencl/generator/plan.cpp>
#include <stan/math/opencl/generator/plan_host.cpp>
#include <stan/math/opencl/generator/plan_kernel.cpp>
#include <stan/math/opencl/generator/sequences.cpp>
#include <stan/math/opencl/generator/tree.cpp>
#endif
