// The OpenCL C of the matrix product. A matrix arrives as a pointer, an offset and two strides.
// A deep product with few results is cut into parts of depth `share`, each with a c of its own.
#pragma once

namespace gemel::opencl {

inline constexpr const char* product_common_source = R"(
#define KERNEL __kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1))) void
#define TARGET __global double* c, long c_first, long c_row, long c_col, long rows, long cols, \
               double scale, long keep
#define FACTOR(x) __global const double* restrict x, long x##_first, long x##_row, long x##_col

// Unless `keep` is set, c may hold anything, so it is not read.
#define STORE(part, i, j, sum) { \
  __global double* to = c + c_first + (part) * rows * cols + (i) * c_row + (j) * c_col; \
  *to = keep ? *to + scale * (sum) : scale * (sum); }
)";

// A group of DOWN x ACROSS items computes one tile, and each item EACH x EACH elements of it in
// registers. The factors pass through local memory STEP deep at a time, and the next slab is
// fetched while this one is multiplied. Past an edge both factors read as 0.
inline constexpr const char* product_tiles_source = R"(
#define DOWN (GROUP_SIZE / ACROSS)
#define HEIGHT (DOWN * EACH)
#define WIDTH (ACROSS * EACH)

// Element e of a slab. Neighbouring items read neighbouring addresses, whatever the layout.
#define SIDE(e, length, by_depth) ((by_depth) ? (e) / STEP : (e) % (length))
#define DEEP(e, length, by_depth) ((by_depth) ? (e) % STEP : (e) / (length))

#define FETCH(next, length, x, side_stride, deep_stride, side_left, from) \
  _Pragma("unroll") for (int t = 0; t < length * STEP / GROUP_SIZE; ++t) { \
    const int side = SIDE(item + t * GROUP_SIZE, length, side_stride != 1); \
    const long k = from + DEEP(item + t * GROUP_SIZE, length, side_stride != 1); \
    next[t] = side < side_left && k < end ? x[side * side_stride + k * deep_stride] : 0.0; }

#define SHARE(slab, next, length, side_stride) \
  _Pragma("unroll") for (int t = 0; t < length * STEP / GROUP_SIZE; ++t) { \
    const int e = item + t * GROUP_SIZE; \
    slab[DEEP(e, length, side_stride != 1)][SIDE(e, length, side_stride != 1)] = next[t]; }

KERNEL product_tiles(TARGET, FACTOR(a), FACTOR(b), long depth, long share, long lower) {
  __local double a_slab[STEP][HEIGHT + 1], b_slab[STEP][WIDTH + 1];
  const int item = get_local_id(0), down = item % DOWN, across = item / DOWN;
  const long group = get_group_id(0);
  const long tiles_down = (rows + HEIGHT - 1) / HEIGHT, tiles_across = (cols + WIDTH - 1) / WIDTH;
  const long top = group % tiles_down * HEIGHT, left = group / tiles_down % tiles_across * WIDTH;
  const long part = group / (tiles_down * tiles_across);
  // A tile that is not wanted has no rows and no depth, so all items still meet the same barriers.
  const bool wanted = !lower || top + HEIGHT > left;
  const int height = wanted ? min(rows - top, (long)HEIGHT) : 0;
  const int width = min(cols - left, (long)WIDTH);
  const long start = part * share, end = wanted ? min(start + share, depth) : start;
  a += a_first + top * a_row;
  b += b_first + left * b_col;

  double sums[EACH][EACH] = {{0}};
  double a_next[HEIGHT * STEP / GROUP_SIZE], b_next[WIDTH * STEP / GROUP_SIZE];
  FETCH(a_next, HEIGHT, a, a_row, a_col, height, start)
  FETCH(b_next, WIDTH, b, b_col, b_row, width, start)
  for (long first = start; first < end; first += STEP) {
    SHARE(a_slab, a_next, HEIGHT, a_row)
    SHARE(b_slab, b_next, WIDTH, b_col)
    barrier(CLK_LOCAL_MEM_FENCE);
    FETCH(a_next, HEIGHT, a, a_row, a_col, height, first + STEP)
    FETCH(b_next, WIDTH, b, b_col, b_row, width, first + STEP)
    UNROLL for (int k = 0; k < STEP; ++k) {
      double column[EACH];
      #pragma unroll
      for (int i = 0; i < EACH; ++i) column[i] = a_slab[k][down + i * DOWN];
      #pragma unroll
      for (int j = 0; j < EACH; ++j) {
        const double weight = b_slab[k][across + j * ACROSS];
        #pragma unroll
        for (int i = 0; i < EACH; ++i) sums[j][i] += column[i] * weight;
      }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  #pragma unroll
  for (int j = 0; j < EACH; ++j) {
    #pragma unroll
    for (int i = 0; i < EACH; ++i) {
      const int row = down + i * DOWN, col = across + j * ACROSS;
      if (row < height && col < width) STORE(part, top + row, left + col, sums[j][i])
    }
  }
}
)";

// For one column, where nothing is used twice. `slices` items share each row's sum.
inline constexpr const char* product_column_source = R"(
KERNEL product_column(TARGET, FACTOR(a), FACTOR(b), long depth, long share, long slices) {
  __local double room[GROUP_SIZE];
  const int item = get_local_id(0), run = slices, height = GROUP_SIZE / run;
  const int row = a_row != 1 ? item / run : item % height;
  const int slice = a_row != 1 ? item % run : item / height;
  const long group = get_group_id(0), tiles = (rows + height - 1) / height;
  const long top = group % tiles * height, part = group / tiles;
  const long end = top + row < rows ? min((part + 1) * share, depth) : 0;
  double sum = 0;
  #pragma unroll 4
  for (long k = part * share + slice; k < end; k += run) {
    sum += a[a_first + (top + row) * a_row + k * a_col] * b[b_first + k * b_row];
  }
  room[row * run + slice] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);
  sum = reduce(room, room[item], run, false);
  if (item % run == 0 && top + item / run < rows) STORE(part, top + item / run, 0, sum)
}
)";

// The order of the additions is fixed, so results repeat.
inline constexpr const char* product_parts_source = R"(
KERNEL product_parts(TARGET, __global const double* restrict parts, long count) {
  const long e = get_global_id(0);
  if (e < rows * cols) {
    double sum = 0;
    #pragma unroll 8
    for (long part = 0; part < count; ++part) sum += parts[e + part * rows * cols];
    STORE(0, e % rows, e / rows, sum)
  }
}
)";

}  // namespace gemel::opencl
