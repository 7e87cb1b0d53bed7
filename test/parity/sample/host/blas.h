// The CPU side of a small library, for the tests of parityCheck.py.
#pragma once

namespace blas {
namespace detail {

constexpr int block = 1'024;

inline double squared(double x) { return x * x; }

}  // namespace detail

inline double dot(const double* x, const double* y, int n) {
  require_size(n);
  double total = 0;
  for (int i = 0; i < padded(n, detail::block); ++i) {
    total += x[i] * y[i];
  }
  return total;
}

inline double norm(const double* x, int n) { return root(dot(x, x, n)); }

inline double energy(double mass, double speed) { return 0.5 * mass * detail::squared(speed); }

inline int version() { return 3; }

}  // namespace blas
