// The OpenCL C around a generated element function. element_kernel.cpp defines for it:
//   OPERANDS          the parameters for the arguments and the stored entries;
//   VISIT(i, shift)   evaluates element i into `point`, notes a failure, stores and adds up;
//   ENTRIES, SUMMED   the length of a point, and the set of its entries that are added up.
// Each work group writes its totals to one row of a table. Column 0 is its first failure.
#pragma once

namespace gemel::opencl {

inline constexpr const char* reduction_source = R"(
// The sum or least of each run of `span` work items, for the first item of the run.
double reduce(__local double* room, double x, int span, bool least) {
  const int item = get_local_id(0);
  barrier(CLK_LOCAL_MEM_FENCE);
  room[item] = x;
  for (int gap = span / 2; gap > 0; gap /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item % span < gap) {
      x = least ? fmin(x, room[item + gap]) : x + room[item + gap];
      room[item] = x;
    }
  }
  return x;
}
)";

inline constexpr const char* group_totals_source = R"(
void write_totals(__global double* table, __local double* room, double failure, const double* sums) {
  __global double* row = table + get_group_id(0);
  failure = reduce(room, failure, GROUP_SIZE, true);
  if (get_local_id(0) == 0) row[0] = failure;
  #pragma unroll
  for (int k = 0; k < ENTRIES; ++k) {
    const double total = (SUMMED >> k) & 1 ? reduce(room, sums[k], GROUP_SIZE, false) : 0.0;
    if (get_local_id(0) == 0) row[(k + 1) * get_num_groups(0)] = total;
  }
}
)";

// Each group takes one run of consecutive elements, which suits a CPU's caches and a GPU alike.
inline constexpr const char* elements_source = R"(
__kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1)))
void elements(__global double* table, long count, long share, OPERANDS) {
  __local double room[GROUP_SIZE];
  double failure = INFINITY, point[ENTRIES], sums[ENTRIES] = {0};
  const long start = get_group_id(0) * share;
  const long end = min(start + share, count);
  #pragma unroll UNROLL
  for (long i = start + get_local_id(0); i < end; i += GROUP_SIZE) {
    VISIT(i, -0.0);
  }
  write_totals(table, room, failure, sums);
}
)";

// A group takes ROWS rows at a time, and splits their columns among SLICES items to a row. Each
// item keeps its DEPTH values of the matrix in registers from the predictor to the gradient, so
// the matrix is read once.
inline constexpr const char* glm_source = R"(
#define ROWS (GROUP_SIZE / SLICES)
__kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1)))
void elements(__global double* table, long count, long share, OPERANDS,
              __global const double* restrict matrix, long cols,
              __global const double* restrict weights) {
  __local double room[GROUP_SIZE], slopes[ROWS];
  const int item = get_local_id(0), row = item % ROWS, slice = item / ROWS;
  double failure = INFINITY, point[ENTRIES], sums[ENTRIES] = {0};
  double tile[DEPTH], gradient[DEPTH] = {0};
  const long start = get_group_id(0) * share;
  const long end = min(start + share, count);
  for (long first = start; first < end; first += ROWS) {
    const long i = first + row;
    double product = 0, slope = 0;
    UNROLL_DEPTH for (int j = 0; j < DEPTH; ++j) {
      const long col = slice + j * SLICES;
      tile[j] = i < end && col < cols ? matrix[i + col * count] : 0.0;
    }
    UNROLL_DEPTH for (int j = 0; j < DEPTH; ++j) {
      product += tile[j] * weights[min((long)(slice + j * SLICES), cols - 1)];
    }
#if SLICES > 1
    room[item] = product;
    barrier(CLK_LOCAL_MEM_FENCE);
#endif
    if (slice == 0 && i < end) {
      for (int s = 1; s < SLICES; ++s) product += room[row + s * ROWS];
      VISIT(i, product);
      slope = point[PREDICTOR + 1];
    }
#if SLICES > 1
    if (slice == 0) slopes[row] = slope;
    barrier(CLK_LOCAL_MEM_FENCE);
    slope = slopes[row];
#endif
    UNROLL_DEPTH for (int j = 0; j < DEPTH; ++j) gradient[j] += tile[j] * slope;
  }
  write_totals(table, room, failure, sums);
  UNROLL_DEPTH for (int j = 0; j < DEPTH; ++j) {
    const long col = slice + j * SLICES;
    const double total = reduce(room, gradient[j], ROWS, false);
    if (row == 0 && col < cols) table[(1 + ENTRIES + col) * get_num_groups(0) + get_group_id(0)] = total;
  }
}
)";

// One group to each column of the table. The order of the additions is fixed, so results repeat.
inline constexpr const char* column_totals_source = R"(
__kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1)))
void column_totals(__global const double* table, long rows, __global double* totals) {
  __local double room[GROUP_SIZE];
  const long col = get_group_id(0);
  double x = col == 0 ? INFINITY : 0.0;
  for (long row = get_local_id(0); row < rows; row += GROUP_SIZE) {
    x = col == 0 ? fmin(x, table[row]) : x + table[row + col * rows];
  }
  x = reduce(room, x, GROUP_SIZE, col == 0);
  if (get_local_id(0) == 0) totals[col] = x;
}
)";

}  // namespace gemel::opencl
