// The OpenCL C of the matrix product. A deep product with few results is cut into parts of depth
// `share`, each with a c of its own.
#pragma once

namespace gemel::opencl {

// `scale` is 1 or -1, so a sum can start from c. Unless `keep` is set, c may hold anything.
// `shapes` has the PanelPart of c, a and b, two bits each.
inline constexpr const char* product_common_source = R"(
#define PRODUCT PANEL(c), FACTOR(a), FACTOR(b), long rows, long cols, double scale, long keep, \
                long depth, long share
#define RESULT(part, i, j) c[c_first + (part) * rows * cols + (i) * c_row + (j) * c_col]
#define IS_LOWER(x) ((shapes >> 2 * x) & 1)
#define IS_UPPER(x) ((shapes >> 2 * x) & 2)

// A group's tile, and the stretch of the depth that is not all zeros. The deepest tiles go first.
// One that is not wanted has no depth, so all of its items still meet the same barriers.
#define FIND_TILE \
  const uint tiles_down = (rows + HEIGHT - 1) / HEIGHT, tiles_across = (cols + WIDTH - 1) / WIDTH; \
  const uint tiles = tiles_down * tiles_across, group = get_group_id(0), part = group / tiles; \
  const uint tile = IS_LOWER(1) || IS_UPPER(2) ? tiles - 1 - group % tiles : group % tiles; \
  const bool by_rows = IS_LOWER(1) || IS_UPPER(1); \
  const long top = (long)(by_rows ? tile / tiles_across : tile % tiles_down) * HEIGHT; \
  const long left = (long)(by_rows ? tile % tiles_across : tile / tiles_down) * WIDTH; \
  const int height = min(rows - top, (long)HEIGHT), width = min(cols - left, (long)WIDTH); \
  const int overhang = IS_LOWER(0) ? clamp(left - top, (long)-WIDTH, (long)HEIGHT) : -WIDTH; \
  const long start = max(part * share, max(IS_UPPER(1) ? top : 0, IS_LOWER(2) ? left : 0)); \
  const long end = overhang == HEIGHT ? start : min(min(part * share + share, depth), \
      min(IS_LOWER(1) ? top + height : depth, IS_UPPER(2) ? left + width : depth)); \
  a += a_first + top * a_row; \
  b += b_first + left * b_col;

#define IS_WANTED(row, col) ((row) < height && (col) < width && (row) >= (col) + overhang)
#define START(row, col) \
  (keep && IS_WANTED(row, col) ? RESULT(part, top + (row), left + (col)) : 0.0) * scale
#define FINISH(row, col, sum) \
  if (IS_WANTED(row, col) || (!keep && (row) < height && (col) < width)) \
    RESULT(part, top + (row), left + (col)) = IS_WANTED(row, col) ? scale * (sum) : 0.0;
)";

// A group of DOWN x ACROSS items computes one tile, and each item EACH x EACH elements of it in
// registers. The factors pass through local memory STEP deep at a time, and the next slab is
// fetched while this one is multiplied. Past an edge both factors read as 0.
inline constexpr const char* product_tiles_source = R"(
#define DOWN (HEIGHT / EACH)
#define ACROSS (WIDTH / EACH)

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

#define EACH_SUM \
  UNROLL for (int j = 0; j < EACH; ++j) UNROLL for (int i = 0; i < EACH; ++i)

KERNEL product_tiles(PRODUCT, long shapes) {
  __local double a_slab[STEP][HEIGHT + 1], b_slab[STEP][WIDTH + 1];
  const int item = get_local_id(0), down = item % DOWN, across = item / DOWN;
  FIND_TILE
  double sums[EACH][EACH], a_next[HEIGHT * STEP / GROUP_SIZE], b_next[WIDTH * STEP / GROUP_SIZE];
  EACH_SUM sums[j][i] = START(down + i * DOWN, across + j * ACROSS);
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
  EACH_SUM FINISH(down + i * DOWN, across + j * ACROSS, sums[j][i])
}
)";

// The same on NVIDIA's tensor cores, for a group of 2 x 4 warps. STAGES slabs of each factor are in
// local memory or on their way there.
//
// The instruction multiplies 16 x 4 by 4 x 8. Lane 4 g + t holds rows g and g + 8 of column t of
// the first, row t of column g of the second, and columns 2 t and 2 t + 1 of those rows of the
// result. Here rows and columns are renumbered so that a lane loads neighbouring pairs. The
// exclusive or spreads a slab's four depths over the memory's banks.
inline constexpr const char* product_mma_source = R"(
#define TALL (HEIGHT / 2 / 16)
#define WIDE (WIDTH / 4 / 16)
#define PLACE(length, side, k) ((k) * length + ((side) ^ (4 * (k))))

// An item's first element of each slab. Neighbouring items read neighbouring addresses.
#define FIND_SOURCE(x, length, side_stride, deep_stride) \
  const int x##_side = side_stride == 1 ? item % 64 : item / 4; \
  const int x##_k = side_stride == 1 ? item / 64 : item % 4; \
  const uint x##_to = (uint)(size_t)(x##_slabs[0] + PLACE(length, x##_side, x##_k)); \
  x += x##_side * side_stride + (start + x##_k) * deep_stride;

// A copy of 0 bytes writes a zero.
#define FETCH(x, length, side_stride, deep_stride, side_left, stage) \
  UNROLL for (int k = 0; k < STEP; k += 4) UNROLL for (int side = 0; side < length; side += 64) \
    __asm__ volatile("cp.async.ca.shared.global [%0], [%1], 8, %2;" :: \
        "r"(x##_to + 8 * ((stage * STEP + k) * length + side)), \
        "l"(x + side * side_stride + k * deep_stride), \
        "r"(x##_side + side < side_left && x##_k + k < unfetched ? 8 : 0) : "memory"); \
  x += STEP * deep_stride;

#define FETCH_BOTH(stage) { \
  FETCH(a, HEIGHT, a_row, a_col, height, stage) \
  FETCH(b, WIDTH, b_col, b_row, width, stage) \
  __asm__ volatile("cp.async.commit_group;" ::: "memory"); \
  unfetched -= STEP; }

#define MMA(s, pair, weight) \
  __asm__ volatile("mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 " \
      "{%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};" \
      : "+d"(s[0]), "+d"(s[1]), "+d"(s[2]), "+d"(s[3]) : "d"(pair.x), "d"(pair.y), "d"(weight));

#define EACH_SUM UNROLL for (int j = 0; j < 2 * WIDE; ++j) UNROLL for (int i = 0; i < TALL; ++i) \
  UNROLL for (int e = 0; e < 4; ++e)
#define ROW (warp_row + 16 * i + 2 * g + e / 2)
#define COL (warp_col + 16 * (j / 2) + 4 * t + 2 * (e % 2) + j % 2)

KERNEL product_tiles(PRODUCT, long shapes) {
  __local double a_slabs[STAGES][STEP * HEIGHT] __attribute__((aligned(16)));
  __local double b_slabs[STAGES][STEP * WIDTH] __attribute__((aligned(16)));
  const int item = get_local_id(0), g = item % 32 / 4, t = item % 4;
  const int warp_row = item / 32 % 2 * 16 * TALL, warp_col = item / 64 * 16 * WIDE;
  FIND_TILE
  FIND_SOURCE(a, HEIGHT, a_row, a_col)
  FIND_SOURCE(b, WIDTH, b_col, b_row)
  int unfetched = max(end - start, 0L);
  const int steps = (unfetched + STEP - 1) / STEP;
  if (steps == 0 && keep) return;
  UNROLL for (int stage = 0; stage < STAGES - 1; ++stage) FETCH_BOTH(stage)
  double sums[2 * WIDE][TALL][4];
  EACH_SUM sums[j][i][e] = START(ROW, COL);
  for (int step = 0, stage = 0, spent = STAGES - 1; step < steps; ++step) {
    __asm__ volatile("cp.async.wait_group %0;" :: "n"(STAGES - 2) : "memory");
    barrier(CLK_LOCAL_MEM_FENCE);
    __local const double2* a_pairs = (__local const double2*)(a_slabs[stage] + warp_row + PLACE(HEIGHT, 2 * g, t));
    __local const double2* b_pairs = (__local const double2*)(b_slabs[stage] + warp_col + PLACE(WIDTH, 2 * g, t));
    UNROLL for (int k = 0; k < STEP; k += 4) {
      double2 column[TALL], row[WIDE];
      UNROLL for (int i = 0; i < TALL; ++i) column[i] = a_pairs[k * HEIGHT / 2 + 8 * i];
      UNROLL for (int j = 0; j < WIDE; ++j) row[j] = b_pairs[k * WIDTH / 2 + 8 * j];
      UNROLL for (int j = 0; j < WIDE; ++j) UNROLL for (int i = 0; i < TALL; ++i) {
        MMA(sums[2 * j][i], column[i], row[j].x)
        MMA(sums[2 * j + 1][i], column[i], row[j].y)
      }
      if (k == 0) FETCH_BOTH(spent)
    }
    spent = stage;
    stage = stage == STAGES - 1 ? 0 : stage + 1;
  }
  __asm__ volatile("cp.async.wait_all;" ::: "memory");
  EACH_SUM FINISH(ROW, COL, sums[j][i][e])
}
)";

// For one column, where nothing is used twice. `slices` items share each row's sum.
inline constexpr const char* product_column_source = R"(
KERNEL product_column(PRODUCT, long slices) {
  __local double room[GROUP_SIZE];
  const int item = get_local_id(0), run = slices, height = GROUP_SIZE / run;
  const int row = a_row != 1 ? item / run : item % height;
  const int slice = a_row != 1 ? item % run : item / height;
  const long group = get_group_id(0), tiles = (rows + height - 1) / height;
  const long top = group % tiles * height, part = group / tiles;
  const long end = top + row < rows ? min((part + 1) * share, depth) : 0;
  double sum = 0;
  #pragma unroll 4
  for (long k = part * share + slice; k < end; k += run) sum += AT(a, top + row, k) * AT(b, k, 0);
  room[row * run + slice] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);
  sum = scale * reduce(room, room[item], run, false);
  const long i = top + item / run;
  if (item % run == 0 && i < rows) RESULT(part, i, 0) = keep ? RESULT(part, i, 0) + sum : sum;
}
)";

// The order of the additions is fixed, so results repeat.
inline constexpr const char* product_parts_source = R"(
KERNEL product_parts(PANEL(c), long rows, long cols, long keep,
                     __global const double* restrict parts, long count) {
  EACH_ELEMENT(rows, cols) {
    double sum = keep ? AT(c, i, j) : 0.0;
    #pragma unroll 8
    for (long part = 0; part < count; ++part) sum += parts[i + (j + part * cols) * rows];
    AT(c, i, j) = sum;
  }
}
)";

}  // namespace gemel::opencl
