// The OpenCL C of the Cholesky factor and its adjoint, for one strip of BLOCK columns at a time.
// Matrices are size x size and column-major. Only the last strip can be narrower, and it has no
// rows below its diagonal block.
#pragma once

namespace gemel::opencl {

inline constexpr const char* cholesky_common_source = R"(
#define KERNEL __kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1))) void
#define AT(i, j) ((first + (i)) + (first + (j)) * size)
#define EACH_IN_BLOCK \
  for (int e = get_local_id(0), i, j; i = e % BLOCK, j = e / BLOCK, e < BLOCK * BLOCK; e += GROUP_SIZE)
typedef double Row[BLOCK + 1];

// The lower triangle of a diagonal block. Past the matrix's edge it goes on as the identity.
void load_block(__local Row* block, __global const double* x, long size, long first) {
  EACH_IN_BLOCK block[i][j] = i >= j && first + i < size ? x[AT(i, j)] : (double)(i == j);
}

// x = x inverse(l), in registers.
#define SOLVE_BACKWARD(x, l) \
  UNROLL for (int j = BLOCK - 1; j >= 0; --j) { \
    x[j] /= l[j][j]; \
    UNROLL for (int k = 0; k < BLOCK; ++k) if (k < j) x[k] -= x[j] * l[j][k]; }
)";

inline constexpr const char* cholesky_start_source = R"(
KERNEL cholesky_start(__global const double* restrict a, __global double* restrict rest,
                      __global double* restrict l, long size, double tolerance, __global int* failed) {
  const long e = get_global_id(0), i = e % size, j = e / size;
  if (j < size) {
    rest[e] = a[e];
    l[e] = 0;
    if (i >= j && !(fabs(a[e] - a[j + i * size]) <= tolerance)) atomic_or(failed, 1);
  }
}
)";

// Every group factors the diagonal block for itself, which saves a launch. Each item then solves
// for one row below it.
inline constexpr const char* cholesky_strip_source = R"(
KERNEL cholesky_strip(__global const double* restrict rest, __global double* restrict l, long size,
                      long first, __global int* failed) {
  __local Row block[BLOCK], factor[BLOCK];
  load_block(block, rest, size, first);
  for (int k = 0; k < BLOCK; ++k) {
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = k + get_local_id(0); i < BLOCK; i += GROUP_SIZE) {
      const double root = sqrt(block[k][k]);
      factor[i][k] = i == k ? root : block[i][k] / root;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    EACH_IN_BLOCK if (i >= j && j > k) block[i][j] -= factor[i][k] * factor[j][k];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  EACH_IN_BLOCK if (get_group_id(0) == 0 && i >= j && first + i < size) {
    l[AT(i, j)] = factor[i][j];
    if (i == j && !(factor[i][i] > 0)) atomic_or(failed, 1);
  }
  const long row = BLOCK + get_global_id(0);
  if (first + row < size) {
    double x[BLOCK];
    UNROLL for (int j = 0; j < BLOCK; ++j) x[j] = rest[AT(row, j)];
    UNROLL for (int j = 0; j < BLOCK; ++j) {
      l[AT(row, j)] = x[j] /= factor[j][j];
      UNROLL for (int k = 0; k < BLOCK; ++k) if (k > j) x[k] -= x[j] * factor[k][j];
    }
  }
}
)";

// In the next two, g turns from the adjoint of l into the adjoint of the argument's lower triangle
// plus its transpose. This one does the rows below the diagonal block, and their mirror image.
inline constexpr const char* cholesky_reverse_rows_source = R"(
KERNEL cholesky_reverse_rows(__global const double* restrict l, __global double* restrict g,
                             long size, long first) {
  __local Row factor[BLOCK];
  load_block(factor, l, size, first);
  barrier(CLK_LOCAL_MEM_FENCE);
  const long row = BLOCK + get_global_id(0);
  if (first + row < size) {
    double x[BLOCK];
    UNROLL for (int j = 0; j < BLOCK; ++j) x[j] = g[AT(row, j)];
    SOLVE_BACKWARD(x, factor)
    UNROLL for (int j = 0; j < BLOCK; ++j) g[AT(row, j)] = g[AT(j, row)] = x[j];
  }
}
)";

// One group does the diagonal block: inverse(l') m inverse(l), where m is symmetric and has the
// lower triangle of l' g.
inline constexpr const char* cholesky_reverse_block_source = R"(
KERNEL cholesky_reverse_block(__global const double* restrict l, __global double* restrict g,
                              long size, long first) {
  __local Row factor[BLOCK], m[BLOCK];
  load_block(factor, l, size, first);
  barrier(CLK_LOCAL_MEM_FENCE);
  EACH_IN_BLOCK if (i >= j) {
    double sum = 0;
    for (int k = i; k < BLOCK && first + k < size; ++k) sum += factor[k][i] * g[AT(k, j)];
    m[i][j] = m[j][i] = sum;
  }
  #pragma unroll 1
  for (int by_columns = 0; by_columns < 2; ++by_columns) {
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    for (int i = get_local_id(0); i < BLOCK; i += GROUP_SIZE) {
      double x[BLOCK];
      UNROLL for (int j = 0; j < BLOCK; ++j) x[j] = m[by_columns ? j : i][by_columns ? i : j];
      SOLVE_BACKWARD(x, factor)
      UNROLL for (int j = 0; j < BLOCK; ++j) m[by_columns ? j : i][by_columns ? i : j] = x[j];
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  EACH_IN_BLOCK if (first + max(i, j) < size) g[AT(i, j)] = m[max(i, j)][min(i, j)];
}
)";

// The lower triangle, with its diagonal scaled. `to` may be `from`.
inline constexpr const char* cholesky_triangle_source = R"(
KERNEL cholesky_triangle(__global const double* from, __global double* to, long size, double scale) {
  const long e = get_global_id(0), i = e % size, j = e / size;
  if (j < size) to[e] = i < j ? 0.0 : i == j ? scale * from[e] : from[e];
}
)";

}  // namespace gemel::opencl
