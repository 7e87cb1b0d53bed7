// The OpenCL C that matrix kernels share, and that of the kernels which visit each element.
#pragma once

namespace gemel::opencl {

// UNROLL is for GPUs alone: on a CPU it only makes the build slow. A group takes a square patch of
// elements, so that a matrix and its transpose are both read in runs.
inline constexpr const char* panel_common_source = R"(
#define KERNEL __kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1))) void
#define PANEL(x) __global double* x, long x##_first, long x##_row, long x##_col
#define FACTOR(x) __global const double* restrict x, long x##_first, long x##_row, long x##_col
#define AT(x, i, j) x[x##_first + (i) * x##_row + (j) * x##_col]
#define EACH_ELEMENT(rows, cols) \
  const uint patch_rows = rows == 1 ? 1 : cols == 1 ? GROUP_SIZE : PATCH_ROWS; \
  const uint patches = (uint)(rows + patch_rows - 1) / patch_rows; \
  const uint group = get_group_id(0), item = get_local_id(0); \
  const long i = (long)(group % patches) * patch_rows + item % patch_rows; \
  const long j = (long)(group / patches) * (GROUP_SIZE / patch_rows) + item / patch_rows; \
  if (i < rows && j < cols)
)";

inline constexpr const char* blend_source = R"(
KERNEL blend(PANEL(to), PANEL(x), long rows, long cols, double below, double diagonal, double above,
             double mirrored_below, double mirrored_above, double shift) {
  EACH_ELEMENT(rows, cols) {
    const double own = i > j ? below : i < j ? above : diagonal;
    const double mirrored = i > j ? mirrored_below : i < j ? mirrored_above : 0.0;
    double sum = own != 0 ? own * AT(x, i, j) : 0.0;
    if (mirrored != 0) sum += mirrored * AT(x, j, i);
    AT(to, i, j) = i == j && shift != 0 ? sum + shift : sum;
  }
}
)";

// `structure` is a value of the enum Structure.
inline constexpr const char* inspect_source = R"(
KERNEL inspect(FACTOR(x), long size, long structure, double tolerance, __global int* failed) {
  EACH_ELEMENT(size, size) {
    bool holds = true;
    if (structure == 0) {
      holds = i <= j || fabs(AT(x, i, j) - AT(x, j, i)) <= tolerance;
    } else if (i < j) {
      holds = AT(x, i, j) == 0;
    } else if (structure == 2) {
      holds = i == j ? AT(x, i, j) > 0 : !isnan(AT(x, i, j));
    }
    if (!holds) atomic_or(failed, 1);
  }
}
)";

}  // namespace gemel::opencl
