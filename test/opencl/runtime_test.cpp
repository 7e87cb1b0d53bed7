// other_drivers_test.py runs these again, on other drivers and with other settings.
#include <stan/math/opencl/opencl_context.hpp>
#include <stan/math/opencl/runtime.hpp>

#include <gtest/gtest.h>
#include <test/support/errors.hpp>

#include <barrier>
#include <numeric>
#include <set>
#include <thread>

namespace gemel::test {
namespace {

using opencl::Buffer;
using opencl::Context;

Buffer counting_buffer(std::size_t count) {
  std::vector<double> values(count);
  std::iota(values.begin(), values.end(), 0.0);
  Buffer buffer(count * sizeof(double));
  buffer.write(values.data(), count * sizeof(double));
  return buffer;
}

const opencl::Kernel& shift_kernel() {
  static const opencl::Kernel kernel("shift", R"(
__kernel void shift(__global const double* from, __global double* to, long count, double by) {
  const long i = get_global_id(0);
  if (i < count) to[i] = from[i] + by;
})");
  return kernel;
}

Buffer shifted_buffer(const Buffer& from, std::ptrdiff_t count, double by) {
  Buffer to(count * sizeof(double));
  shift_kernel().launch(count / opencl::device()->group_size + 1, {from, to, count, by});
  return to;
}

// How many of the elements from `first` on differ from their index plus `by`.
std::size_t miscounts(const Buffer& buffer, std::size_t count, double by, std::size_t first = 0) {
  std::vector<double> values(count - first);
  buffer.read(values.data(), values.size() * sizeof(double), first * sizeof(double));
  std::size_t wrong = 0;
  for (std::size_t i = first; i < count; ++i) {
    wrong += values[i - first] != static_cast<double>(i) + by;
  }
  return wrong;
}

TEST(Runtime, SmallKernelRuns) {
  ASSERT_TRUE(Context::has_device());
  EXPECT_EQ(miscounts(shifted_buffer(counting_buffer(11), 11, 0.5), 11, 0.5), 0U);
}

// Shows that a race detector is listening.
TEST(Runtime, OneOfTheRacingWritesWins) {
  const Buffer cell(sizeof(int));
  opencl::Kernel("race", "__kernel void race(__global int* x) { *x = 7 + get_local_id(0) % 2; }")
      .launch(1, {cell});
  int winner = 0;
  cell.read(&winner, sizeof winner);
  EXPECT_TRUE(winner == 7 || winner == 8) << winner;
}

TEST(Runtime, LargeTransfersArriveWhole) {
  // The last goes round the staging memory more than once.
  for (const std::size_t count : {8191, 8193, 131'072, 700'001}) {
    const Buffer first = counting_buffer(count);
    const Buffer second = shifted_buffer(counting_buffer(count), count, 2);
    EXPECT_EQ(miscounts(first, count, 0), 0U);
    EXPECT_EQ(miscounts(second, count, 2, 5), 0U);
    std::vector<double> values(count);
    first.read_pieces(count * 8, [&](const void* piece, std::size_t start, std::size_t bytes) {
      for (std::size_t i = 0; i < bytes / 8; ++i) {
        values[start / 8 + i] += static_cast<const double*>(piece)[i];
      }
    });
    EXPECT_EQ(std::reduce(values.begin(), values.end()), count * (count - 1) / 2);
  }
}

TEST(Runtime, ThreadsShareDataAndTakeTheDevicesInTurn) {
  constexpr std::size_t threads = 4;
  constexpr std::size_t count = 50'001;
  // The kernel that fills this may not have run when the threads start.
  const Buffer data = shifted_buffer(counting_buffer(count), count, 1);
  std::array<Buffer, threads> results;
  std::array<std::size_t, threads> devices{};
  std::barrier all_started(threads);
  std::vector<std::jthread> chains;
  for (std::size_t t = 0; t < threads; ++t) {
    chains.emplace_back([&, t] {
      devices[t] = opencl::device_of_thread();
      all_started.arrive_and_wait();
      results[t] = data;
      for (int step = 0; step < 20; ++step) {
        results[t] = shifted_buffer(results[t], count, static_cast<double>(t));
      }
    });
  }
  chains.clear();
  for (std::size_t t = 0; t < threads; ++t) {
    EXPECT_EQ(miscounts(results[t], count, 1 + 20 * static_cast<double>(t)), 0U);
  }
  const std::size_t used = std::set(devices.begin(), devices.end()).size();
  EXPECT_EQ(used, std::min(threads, Context::device().size()));
  RecordProperty("devices", static_cast<int>(used));
}

TEST(Runtime, LimitsAreErrorsThatLeaveTheDeviceUsable) {
  const opencl::DeviceInfo& info = *opencl::device();
  const Buffer kept = counting_buffer(11);
  const auto too_large = [&] { return Buffer(info.largest_buffer_bytes + 1); };
  EXPECT_TRUE(message_of<std::length_error>(too_large).contains("in one buffer"));

  const auto too_many = [&] {
    std::vector<Buffer> held;
    for (int i = 0; i < 17; ++i) {
      held.emplace_back(info.memory_bytes / 16);
    }
  };
  for (int attempt = 0; attempt < 2; ++attempt) {
    EXPECT_TRUE(message_of<std::runtime_error>(too_many).contains("out of device memory"));
  }

  const auto too_wide = [&] { shift_kernel().launch(std::size_t{1} << 31U, {}); };
  EXPECT_TRUE(message_of<std::length_error>(too_wide).contains("2^31"));
  EXPECT_EQ(miscounts(shifted_buffer(kept, 11, 3), 11, 3), 0U);
}

TEST(Runtime, ABadKernelIsReportedWithItsSourceAndLog) {
  const opencl::Kernel bad("bad", "__kernel void bad() { unheard_of = 1; }");
  const std::string text = message_of<std::runtime_error>([&] { bad.launch(1, {}); });
  EXPECT_TRUE(text.contains("__kernel void bad()")) << text;
  EXPECT_LT(text.find("unheard_of"), text.find("#define GROUP_SIZE")) << text;
}

TEST(Runtime, AnAbsentDeviceIsAnErrorThatListsThosePresent) {
  const std::string text = message_of<std::invalid_argument>([] { Context::select_device(0, 99); });
  EXPECT_TRUE(text.contains(opencl::device()->name)) << text;
  EXPECT_TRUE(Context::describe().contains("Gemel would use platform"));
}

}  // namespace
}  // namespace gemel::test
