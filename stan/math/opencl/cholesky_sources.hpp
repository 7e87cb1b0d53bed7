// The OpenCL C of the Cholesky factor. `rest` and l are size x size and column-major.
#pragma once

namespace gemel::opencl {

inline constexpr const char* cholesky_start_source = R"(
KERNEL cholesky_start(FACTOR(a), __global double* restrict rest, __global double* restrict l,
                      long size, double tolerance, __global int* failed) {
  EACH_ELEMENT(size, size) {
    if (i < j) {
      l[i + j * size] = 0;
    } else {
      rest[i + j * size] = AT(a, i, j);
      if (!(fabs(AT(a, i, j) - AT(a, j, i)) <= tolerance)) atomic_or(failed, 1);
    }
  }
}
)";

// One strip of BLOCK columns. Every group eliminates in the diagonal block for itself, which saves
// a launch, and ROWS of its items then take a row below it each. The roots are left to the end, so
// a step needs one barrier. Only the last strip can be narrower, and it goes on as the identity.
inline constexpr const char* cholesky_strip_source = R"(
#define IN_STRIP(x, i, j) x[first + (i) + (first + (j)) * size]
#define LANES (GROUP_SIZE < BLOCK ? GROUP_SIZE : BLOCK)
#define EACH_ROW for (int i = item % LANES; i < BLOCK; i += LANES)
#define EACH_COLUMN UNROLL for (int n = 0, j = item / LANES; n < BLOCK * LANES / GROUP_SIZE; \
                                ++n, j += GROUP_SIZE / LANES)

KERNEL cholesky_strip(__global const double* restrict rest, __global double* restrict l, long size,
                      long first, __global int* failed) {
  __local double block[BLOCK][BLOCK], ratios[BLOCK][BLOCK], scales[BLOCK];
  const int item = get_local_id(0);
  const long row = BLOCK + get_group_id(0) * ROWS + item;
  const bool has_row = item < ROWS && first + row < size;
  double x[BLOCK];
  EACH_ROW EACH_COLUMN {
    block[j][i] = i >= j && first + i < size ? IN_STRIP(rest, i, j) : (double)(i == j);
  }
  UNROLL for (int j = 0; j < BLOCK; ++j) x[j] = has_row ? IN_STRIP(rest, row, j) : 0.0;
  for (int k = 0; k < BLOCK; ++k) {
    barrier(CLK_LOCAL_MEM_FENCE);
    EACH_ROW if (i > k) {
      const double ratio = block[k][i] / block[k][k];
      double updated[BLOCK * LANES / GROUP_SIZE];
      EACH_COLUMN updated[n] = block[j][i] - ratio * block[k][j];
      EACH_COLUMN if (j > k && j <= i) block[j][i] = updated[n];
      if (item < LANES) ratios[k][i] = ratio;
    }
  }
  for (int j = item; j < BLOCK; j += GROUP_SIZE) scales[j] = 1 / sqrt(block[j][j]);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_group_id(0) == get_num_groups(0) - 1) EACH_ROW EACH_COLUMN if (i >= j && first + i < size) {
    IN_STRIP(l, i, j) = i == j ? sqrt(block[j][j]) : block[j][i] * scales[j];
    if (i == j && !(block[j][j] > 0)) atomic_or(failed, 1);
  }
  if (has_row) UNROLL for (int j = 0; j < BLOCK; ++j) {
    IN_STRIP(l, row, j) = x[j] * scales[j];
    UNROLL for (int k = 0; k < BLOCK; ++k) if (k > j) x[k] -= x[j] * ratios[j][k];
  }
}
)";

}  // namespace gemel::opencl
