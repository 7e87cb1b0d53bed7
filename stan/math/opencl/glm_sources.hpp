// The walks of a generalised linear model over its rows: see element_sources.hpp. Each row has
// CLASSES predictors, which are added to the operands from number PREDICTOR on.
#pragma once

namespace gemel::opencl {

// A group takes a tile of ROWS rows at a time. Each item keeps STACK rows by DEPTH columns of it in
// registers from the predictors to the gradient, so the matrix is read once. LANES neighbouring
// items read neighbouring rows, and SLICES such runs cover the columns. Neighbouring groups take
// neighbouring tiles, which share cache lines.
//
// A tile may have fewer rows than the group has items, and all wait for their slopes. So the items
// take turns to own the rows and find the slopes alone. The rest of the formula follows once every
// item has a row. With `restrict`, a compiler would put off READ until all are waiting for it.
//
// A tile of few rows leaves the memory idle during those waits. PREFETCH then has an NVIDIA GPU
// fetch the next tile into its cache.
inline constexpr const char* glm_source = R"(
#define RESTRICT
#define LANES (GROUP_SIZE / SLICES)
#define ROWS (LANES * STACK)
#define TURNS (SLICES / STACK)
#define SHARE_SUMS (CLASSES > 1 && TURNS > 1)
#if IS_GPU
#define EACH(k, count) _Pragma("unroll") for (int k = 0; k < (count); ++k)
#else
#define EACH(k, count) _Pragma("unroll 1") for (int k = 0; k < (count); ++k)
#endif

double sum_of_slices(__local const double* room, int c, int row) {
  double ways[4] = {-0.0, -0.0, -0.0, -0.0};
  EACH(s, SLICES) ways[s % 4] += room[(c * SLICES + s) * ROWS + row];
  return (ways[0] + ways[1]) + (ways[2] + ways[3]);
}

__kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1)))
void elements(__global double* table, long count, long share, OPERANDS,
              __global const double* matrix, long cols, __global const double* all_weights,
              __global double* kept_slopes) {
  __local double room[CLASSES * SLICES * ROWS], slopes[CLASSES][ROWS];
  __local double weights[DEPTH][CLASSES][SLICES];
  const int item = get_local_id(0), lane = item % LANES, slice = item / LANES;
  const bool has_last = slice + (DEPTH - 1) * SLICES < cols;
  for (int k = item; k < DEPTH * SLICES * CLASSES; k += GROUP_SIZE) {
    const int c = k / (DEPTH * SLICES), col = k % (DEPTH * SLICES);
    weights[col / SLICES][c][col % SLICES] = col < cols ? all_weights[col + c * cols] : 0.0;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  double failure = INFINITY, x[ENTRIES - 1], point[ENTRIES], sums[ENTRIES] = {0};
  double tile[DEPTH][STACK], gradient[DEPTH][CLASSES] = {{0}};
  const long stride = get_num_groups(0) * ROWS;
  for (long start = get_group_id(0) * ROWS; start < count; start += TURNS * stride) {
    const long i = start + item / ROWS * stride + item % ROWS;
    #pragma unroll 1
    for (int turn = 0; turn < TURNS && start + turn * stride < count; ++turn) {
      const long first = start + turn * stride;
      const int rows = min(count - first, (long)ROWS);
      __global const double* column = matrix + first + lane + slice * count;
      EACH(j, DEPTH) {
        EACH(r, STACK) {
          const bool exists = lane + r * LANES < rows && (j < DEPTH - 1 || has_last);
          tile[j][r] = exists ? column[r * LANES] : 0.0;
        }
        column += SLICES * count;
      }
      if (turn == 0) { READ(min(i, count - 1)); }
#if PREFETCH
      const int runs = (ROWS + 7) / 8;
      for (int k = item; k < cols * runs && first + stride + ROWS <= count; k += GROUP_SIZE) {
        asm volatile("prefetch.global.L2 [%0];" :: "l"(matrix + first + stride + k % runs * 8 + k / runs * count));
      }
#endif
      double part[CLASSES][STACK] = {{0}};
      EACH(j, DEPTH) EACH(c, CLASSES) EACH(r, STACK) part[c][r] += tile[j][r] * weights[j][c][slice];
#if SLICES > 1
      EACH(c, CLASSES) EACH(r, STACK) room[(c * SLICES + slice) * ROWS + lane + r * LANES] = part[c][r];
      barrier(CLK_LOCAL_MEM_FENCE);
#endif
#if SHARE_SUMS
      for (int k = item; k < CLASSES * ROWS; k += GROUP_SIZE) {
        slopes[k / ROWS][k % ROWS] = sum_of_slices(room, k / ROWS, k % ROWS);
      }
      barrier(CLK_LOCAL_MEM_FENCE);
#endif
      if (item / ROWS == turn) {
        EACH(c, CLASSES) {
          if (SLICES > 1) part[c][0] = SHARE_SUMS ? slopes[c][item % ROWS] : sum_of_slices(room, c, item % ROWS);
          x[PREDICTOR + c] += part[c][0];
        }
        if (i < count) {
          if (TURNS > 1) ELEMENT(); else { VISIT(i); }
        }
        EACH(c, CLASSES) {
          part[c][0] = i < count ? point[PREDICTOR + 1 + c] : 0.0;
          if (SLICES > 1) slopes[c][item % ROWS] = part[c][0];
          if (KEEP_SLOPES && i < count) kept_slopes[i + c * count] = part[c][0];
        }
      }
#if SLICES > 1
      barrier(CLK_LOCAL_MEM_FENCE);
      EACH(c, CLASSES) EACH(r, STACK) part[c][r] = slopes[c][lane + r * LANES];
#endif
      EACH(r, STACK) EACH(j, DEPTH) EACH(c, CLASSES) gradient[j][c] += tile[j][r] * part[c][r];
    }
    if (TURNS > 1 && i < count) { VISIT(i); }
  }
  write_totals(table, room, failure, sums);
  EACH(j, DEPTH) EACH(c, CLASSES) {
    const double total = reduce(room, gradient[j][c], LANES, false);
    const long place = 1 + ENTRIES + slice + j * SLICES + c * cols;
    if (lane == 0 && (j < DEPTH - 1 || has_last)) table[place * get_num_groups(0) + get_group_id(0)] = total;
  }
}
)";

// For a model with too many weights for registers. It replaces the products x beta by their slopes.
inline constexpr const char* glm_products_source = R"(
#define RESTRICT restrict
__kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1)))
void elements(__global double* table, long count, long share, OPERANDS, __global double* products) {
  __local double room[GROUP_SIZE];
  double failure = INFINITY, x[ENTRIES - 1], point[ENTRIES], sums[ENTRIES] = {0};
  const long start = get_group_id(0) * share;
  const long end = min(start + share, count);
  for (long i = start + get_local_id(0); i < end; i += GROUP_SIZE) {
    READ(i);
    #pragma unroll
    for (int c = 0; c < CLASSES; ++c) x[PREDICTOR + c] += products[i + c * count];
    VISIT(i);
    #pragma unroll
    for (int c = 0; c < CLASSES; ++c) products[i + c * count] = point[PREDICTOR + 1 + c];
  }
  write_totals(table, room, failure, sums);
}
)";

}  // namespace gemel::opencl
