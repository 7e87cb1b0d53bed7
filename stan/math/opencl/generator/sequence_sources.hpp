// The kernels in which an element depends on others. None has a barrier or an atomic.
#pragma once

namespace gemel::opencl {

// Each item takes CHUNK elements of one column. The first launch writes only each chunk's total.
// The second starts from `carries`, which is the scan of those.
inline constexpr const char* scan_chunks_source = R"(
__kernel void scan_chunks(__global const double* x, long first, long down, long across, long rows,
                          long cols, long product, __global const double* carries,
                          __global double* out, long only_totals) {
  const long item = get_global_id(0), chunks = (rows + CHUNK - 1) / CHUNK;
  if (item >= chunks * cols) return;
  const long start = item % chunks * CHUNK, j = item / chunks;
  double total = start > 0 && !only_totals ? carries[item - 1] : product ? 1.0 : -0.0;
  for (long i = start; i < min(start + CHUNK, rows); ++i) {
    const double next = x[first + i * down + j * across];
    total = product ? total * next : total + next;
    if (!only_totals) out[i + j * rows] = total;
  }
  if (only_totals) out[item] = total;
}
)";

inline constexpr const char* sum_runs_source = R"(
__kernel void sum_runs(__global const double* x, __global const int* order, long reordered,
                       __global const int* starts, long runs, __global double* out) {
  const long run = get_global_id(0);
  if (run >= runs) return;
  double total = 0.0;
  for (int k = starts[run]; k < starts[run + 1]; ++k) total += x[reordered ? order[k] : k];
  out[run] = total;
}
)";

// Merges sorted runs of `width` in pairs. Each element finds its own place by a binary search.
inline constexpr const char* merge_runs_source = R"(
__kernel void merge_runs(__global const double* keys, __global const int* order, long size,
                         long width, __global double* new_keys, __global int* new_order) {
  const long k = get_global_id(0);
  if (k >= size) return;
  const long own = k & -width, other = min(own ^ width, size);
  const double key = keys[k];
  long low = other, high = min(other + width, size);
  while (low < high) {
    const long middle = (low + high) / 2;
    if (other < own ? keys[middle] <= key : keys[middle] < key) low = middle + 1;
    else high = middle;
  }
  const long place = (own & ~width) + (k - own) + (low - other);
  new_keys[place] = key;
  new_order[place] = width == 1 ? (int)k + 1 : order[k];
}
)";

}  // namespace gemel::opencl
