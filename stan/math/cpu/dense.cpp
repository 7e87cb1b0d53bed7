#ifndef GEMEL_CPU_DENSE_CPP
#define GEMEL_CPU_DENSE_CPP
#include <stan/math/cpu/dense.hpp>

#include <stan/math/lanes/pack_sum.hpp>

namespace gemel::host {

using ConstVectorMap = Eigen::Map<const Eigen::VectorXd>;
using VectorMap = Eigen::Map<Eigen::VectorXd>;

GEMEL_API double add_up(const double* x, Index count) {
  // So few values have usually just been stored one by one: see for_each_var.
  if (constexpr Index few = 11; count <= few) {
    double total = 0;
    for_indices<few>([&](Index i) {
      if (i < count) {
        total += x[i];
      }
    });
    return total;
  }
  return total_of_terms(count, [=](auto read) { return read(x); });
}

GEMEL_API double dot(const double* x, const double* y, Index count) {
  return total_of_terms(count, [=](auto read) { return read(x) * read(y); });
}

GEMEL_API void add_product(const RowRange& a, const double* x, double* y) {
  VectorMap(y, a.count).noalias() +=
      a.matrix.matrix().middleRows(a.first, a.count) * ConstVectorMap(x, a.matrix.cols);
}

GEMEL_API void add_transposed_product(const RowRange& a, const double* x, double* y) {
  VectorMap(y, a.matrix.cols).noalias() +=
      a.matrix.matrix().middleRows(a.first, a.count).transpose() * ConstVectorMap(x, a.count);
}

}  // namespace gemel::host
#endif
