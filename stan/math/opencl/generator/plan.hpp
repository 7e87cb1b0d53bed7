// Trees as a list of steps for one element, in which nothing is computed twice.
#pragma once

#include <stan/math/opencl/generator/tree.hpp>

#include <map>
#include <optional>
#include <variant>
#include <vector>

namespace gemel::opencl {

using AnyMatrix = std::variant<matrix_cl<double>, matrix_cl<int>>;

struct Node {
  enum class Kind : char { scalar, counting, matrix, gathered, call };

  Kind kind;
  bool active = false;
  double scalar = 0;
  var scalar_variable{};
  Layout layout{};                            // of counting, and of a matrix
  std::shared_ptr<const AnyMatrix> matrix{};  // also the source of gathered
  DeviceVar matrix_variable{};
  const Operation* operation = nullptr;
  const char* function = "";
  std::vector<NodePointer> operands{};  // gathered has its indices
  int weight = 0;                       // at least that of its plan

  // A kernel's parameters must fit in 1,024 bytes, and a long kernel is slow to build. A leaf
  // weighs 2.4 for each parameter that it may need.
  static constexpr int most_weight = 240;
  int own_weight() const {
    return kind == Kind::call ? 1 : kind == Kind::scalar ? 5 : kind == Kind::matrix ? 12 : 8;
  }

  bool holds_ints() const { return matrix && matrix->index() == 1; }
  Shape source() const {
    return std::visit([](const Shape& shape) { return shape; }, *matrix);
  }
};

// A step fills consecutive registers: its value, and then the partials of an operation.
class Plan {
 public:
  static constexpr int one = 0;  // the register that holds 1

  struct Step {
    NodePointer node;
    std::vector<int> operands;
    int first;
  };

  // An output with no `combine` is stored.
  struct Output {
    int value;
    std::optional<Combine> combine{};
    bool ints = false;
    bool is_slope = false;
  };

  // The derivative of a register with respect to one leaf.
  struct Slope {
    NodePointer leaf;
    int value;
  };

  GEMEL_API int add(const NodePointer& node);
  GEMEL_API std::vector<Slope> add_slopes(int root);

  std::vector<Step> steps;
  std::vector<Output> outputs;
  int registers = 1;
  int weight = 0;

 private:
  GEMEL_API int add_step(const NodePointer& node, std::vector<int> operands);

  std::map<const Node*, int> seen_;
  std::map<std::vector<std::size_t>, int> known_;
};

// Where the one output of a plan goes, in place of a new matrix.
struct Destination {
  std::variant<matrix_cl<double>*, matrix_cl<int>*> matrix;
  Layout layout;
  bool adds;
};

struct Task {
  const Plan& plan;
  Shape shape;
  Over over = Over::all;
  const Destination* destination = nullptr;

  // Of the results of a reduction.
  Shape reduced_shape() const {
    return over == Over::each_row      ? Shape(shape.rows(), 1)
           : over == Over::each_column ? Shape(1, shape.cols(), true)
                                       : Shape(1, 1);
  }
};

GEMEL_API double identity_of(Combine combine);
GEMEL_API double combined(Combine combine, double a, double b);

// Each gives a tree for every output. The first chooses between the other two.
GEMEL_API std::vector<Tree> run(const Task& task);
GEMEL_API std::vector<Tree> run_on_host(const Task& task);
GEMEL_API std::vector<Tree> run_on_device(const Task& task);

// Throws what the host finds wrong at this column-major index.
[[noreturn]] GEMEL_API void reject_at(const Task& task, Index index);

}  // namespace gemel::opencl
