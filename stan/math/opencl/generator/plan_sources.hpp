// The OpenCL C around the statements of a plan. plan_kernel.cpp fills in each $WORD.
// Sizes and layouts are parameters, so one kernel serves every block, transpose and broadcast.
#pragma once

namespace gemel::opencl {

inline constexpr const char* plan_common_source = R"(
#define LAYOUT(a) long a##_first, long a##_down, long a##_across
#define AT(a) (a##_first + i * a##_down + j * a##_across)
#define SUM(a, b) ((a) + (b))
#define PRODUCT(a, b) ((a) * (b))
#define LEAST(a, b) ((b) < (a) || isnan(b) ? (b) : (a))
#define GREATEST(a, b) ((b) > (a) || isnan(b) ? (b) : (a))
)";

// Each group takes one run of consecutive elements, and writes one entry of each total.
inline constexpr const char* plan_elements_source = R"(
#define FINISH(k, total, COMBINE) \
  for (int gap = GROUP_SIZE / 2; gap > 0; gap /= 2) { \
    if (item >= gap && item < 2 * gap) room[item] = total; \
    barrier(CLK_LOCAL_MEM_FENCE); \
    if (item < gap) total = COMBINE(total, room[item + gap]); \
  } \
  barrier(CLK_LOCAL_MEM_FENCE); \
  if (item == 0) totals[k * get_num_groups(0) + get_group_id(0)] = total

__kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1)))
void expression(long rows, long cols, long share, __global double* totals, LAYOUT(out)$PARAMETERS) {
  __local double room[GROUP_SIZE];
  const int item = get_local_id(0);
  const long start = get_group_id(0) * share, end = min(start + share, rows * cols);
  const long down = GROUP_SIZE % rows, across = GROUP_SIZE / rows;
  long i = (start + item) % rows, j = (start + item) / rows;
$START  for (long n = start + item; n < end; n += GROUP_SIZE) {
$BODY    i += down, j += across;
    if (i >= rows) i -= rows, ++j;
  }
$FINISH}
)";

// Each row or column is shared among `parts` items, which write their totals to a table.
// Neighbouring items read neighbouring elements.
inline constexpr const char* plan_lines_source = R"(
#define FINISH(k, total, COMBINE) totals[k * lines * parts + item] = total

__kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1)))
void expression(long rows, long cols, long parts, long by_row, __global double* totals,
                LAYOUT(out)$PARAMETERS) {
  const long item = get_global_id(0), lines = by_row ? rows : cols, length = by_row ? cols : rows;
  if (item >= lines * parts) return;
  const long line = by_row ? item % lines : item / parts;
$START  for (long k = by_row ? item / lines : item % parts; k < length; k += parts) {
    const long i = by_row ? line : k, j = by_row ? k : line, n = i + j * rows;
$BODY  }
$FINISH}
)";

}  // namespace gemel::opencl
