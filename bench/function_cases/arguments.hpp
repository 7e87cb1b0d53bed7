// The arguments that cases.txt names. They compile as C++17, on Gemel and on Stan Math.
//
// `container(size, draws)` makes an argument of a call on containers, and `scalar(draws)` one of a
// call on scalars.
#pragma once

#include <stan/math.hpp>

#include <cmath>
#include <random>
#include <vector>

namespace bench {

using Eigen::Index;
using stan::math::var;
using VarVector = Eigen::Matrix<var, Eigen::Dynamic, 1>;
using VarMatrix = Eigen::Matrix<var, Eigen::Dynamic, Eigen::Dynamic>;

// The standard fixes mt19937's output, so both libraries see the same arguments.
class Draws {
 public:
  double between(double low, double high) {
    return low + (high - low) * std::ldexp(static_cast<double>(bits_()), -32);
  }

  Eigen::MatrixXd between(double low, double high, Index rows, Index cols) {
    Eigen::MatrixXd x(rows, cols);
    for (Index i = 0; i < x.size(); ++i) {
      x(i) = between(low, high);
    }
    return x;
  }

  // Well conditioned, with ones on the diagonal.
  Eigen::MatrixXd near_identity(Index rows, Index cols) {
    const double spread = 0.4 / std::sqrt(static_cast<double>(rows));
    Eigen::MatrixXd x = between(-spread, spread, rows, cols);
    x.diagonal().setOnes();
    return x;
  }

 private:
  std::mt19937 bits_;
};

struct Range {
  double low;
  double high;

  Range(double least, double most) : low(least), high(most) {}
};

// A parameter for each element.
struct each : Range {
  using Range::Range;
  var scalar(Draws& draws) const { return draws.between(low, high); }
  VarVector container(Index size, Draws& draws) const {
    return draws.between(low, high, size, 1).cast<var>();
  }
};

// One parameter for all of the elements.
struct shared : Range {
  using Range::Range;
  var scalar(Draws& draws) const { return draws.between(low, high); }
  var container(Index, Draws& draws) const { return scalar(draws); }
};

struct data : Range {
  using Range::Range;
  double scalar(Draws& draws) const { return draws.between(low, high); }
  Eigen::VectorXd container(Index size, Draws& draws) const {
    return draws.between(low, high, size, 1);
  }
};

struct counts : Range {
  using Range::Range;
  int scalar(Draws& draws) const {
    return static_cast<int>(std::floor(draws.between(low, high + 1)));
  }
  std::vector<int> container(Index size, Draws& draws) const {
    std::vector<int> all(size);
    for (int& count : all) {
      count = scalar(draws);
    }
    return all;
  }
};

struct fixed {
  int value;

  explicit fixed(int n) : value(n) {}
  int container(Index, Draws&) const { return value; }
};

struct square_data {
  static Eigen::MatrixXd container(Index size, Draws& draws) {
    return draws.near_identity(size, size);
  }
};

struct square {
  static VarMatrix container(Index size, Draws& draws) {
    return draws.near_identity(size, size).cast<var>();
  }
};

struct tall {
  static VarMatrix container(Index size, Draws& draws) {
    return draws.near_identity(size, size - size / 3).cast<var>();
  }
};

// A correlation matrix.
struct symmetric {
  static VarMatrix container(Index size, Draws& draws) {
    const Eigen::MatrixXd x = draws.near_identity(size, size);
    return ((x + x.transpose()) / 2).cast<var>();
  }
};

struct lower {
  static VarMatrix container(Index size, Draws& draws) {
    return Eigen::MatrixXd(draws.near_identity(size, size).triangularView<Eigen::Lower>())
        .cast<var>();
  }
};

struct correlation_factor {
  static VarMatrix container(Index size, Draws& draws) {
    const Eigen::MatrixXd x = draws.near_identity(size, size).triangularView<Eigen::Lower>();
    return Eigen::MatrixXd(x.rowwise().normalized()).cast<var>();
  }
};

struct stochastic {
  static VarMatrix container(Index size, Draws& draws) {
    const Eigen::ArrayXXd x = draws.between(1, 2, size, size);
    return Eigen::MatrixXd(x.colwise() / x.rowwise().sum()).cast<var>();
  }
};

struct simplex {
  static VarVector container(Index size, Draws& draws) {
    const Eigen::VectorXd x = draws.between(1, 2, size, 1);
    return (x / x.sum()).cast<var>();
  }
};

// Data for a Gaussian process.
struct points {
  static std::vector<double> container(Index size, Draws& draws) {
    const Eigen::VectorXd x = draws.between(-3, 3, size, 1);
    return {x.data(), x.data() + size};
  }
};

}  // namespace bench
