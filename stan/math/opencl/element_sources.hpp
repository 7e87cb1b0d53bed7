// The OpenCL C around a generated element function. element_kernel.cpp defines for it:
// - OPERANDS: the parameters for the operands and stored entries, whose pointers are RESTRICT.
// - READ(i): loads the operands of element i into `x`.
// - ELEMENT(): evaluates `x` into `point`, and says whether it is valid.
// - VISIT(i): does that, notes a failure, stores and adds up.
// - ENTRIES: the length of a point.
// - IS_SUMMED(k): whether its entry k is added up.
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
    const double total = IS_SUMMED(k) ? reduce(room, sums[k], GROUP_SIZE, false) : 0.0;
    if (get_local_id(0) == 0) row[(k + 1) * get_num_groups(0)] = total;
  }
}
)";

// Each group takes one run of consecutive elements, which suits a CPU's caches and a GPU alike.
inline constexpr const char* elements_source = R"(
#define RESTRICT restrict
__kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1)))
void elements(__global double* table, long count, long share, OPERANDS) {
  __local double room[GROUP_SIZE];
  double failure = INFINITY, x[ENTRIES - 1], point[ENTRIES], sums[ENTRIES] = {0};
  const long start = get_group_id(0) * share;
  const long end = min(start + share, count);
  #pragma unroll UNROLL
  for (long i = start + get_local_id(0); i < end; i += GROUP_SIZE) {
    READ(i);
    VISIT(i);
  }
  write_totals(table, room, failure, sums);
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
