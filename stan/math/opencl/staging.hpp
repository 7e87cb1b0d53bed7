// Transfers through pinned host memory, which a GPU reads and writes directly. The bus is several
// times faster than one core can copy, so a few threads share a long transfer.
#pragma once

#include <stan/math/opencl/opencl_context.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <future>

namespace gemel::opencl::detail {

class Staging {
 public:
  static constexpr std::size_t piece_bytes = std::size_t{1} << 20U;

  // The memory stays mapped for as long as the process runs.
  Staging(const cl::Context& context, const cl::CommandQueue& queue)
      : queue_(queue),
        pinned_(context, CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, slots * piece_bytes),
        room_(static_cast<char*>(queue.enqueueMapBuffer(
            pinned_, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, slots * piece_bytes))) {}

  // The source is free on return, and the last pieces may still be on their way.
  void write(const cl::Buffer& to, const void* from, std::size_t bytes) {
    for_each_piece(bytes, [&](std::size_t slot, std::size_t start, std::size_t count) {
      if (const cl::Event last = std::exchange(writes_[slot], {}); last() != nullptr) {
        last.wait();
      }
      char* const piece = room_ + slot * piece_bytes;
      std::memcpy(piece, static_cast<const char*>(from) + start, count);
      queue_.enqueueWriteBuffer(to, CL_FALSE, start, count, piece, nullptr, &writes_[slot]);
      queue_.flush();
    });
  }

  // The queue runs in order, so a slot's earlier write is over before a read fills it.
  void read(const cl::Buffer& from, std::size_t offset, std::size_t bytes, const auto& use) {
    for_each_piece(bytes, [&](std::size_t slot, std::size_t start, std::size_t count) {
      char* const piece = room_ + slot * piece_bytes;
      cl::Event arrival;
      queue_.enqueueReadBuffer(from, CL_FALSE, offset + start, count, piece, nullptr, &arrival);
      arrival.wait();
      use(piece, start, count);
    });
  }

 private:
  static constexpr std::size_t slots = 4;

  // The number of workers divides that of the slots, so no two share one.
  static void for_each_piece(std::size_t bytes, const auto& move) {
    static const std::size_t cores = std::max(std::thread::hardware_concurrency(), 1U);
    const std::size_t workers =
        bytes < slots * piece_bytes ? 1 : std::min(slots, std::bit_floor(cores));
    const auto work = [&](std::size_t worker) {
      for (std::size_t i = worker; i * piece_bytes < bytes; i += workers) {
        move(i % slots, i * piece_bytes, std::min(piece_bytes, bytes - i * piece_bytes));
      }
    };
    std::vector<std::future<void>> others(workers - 1);
    for (std::size_t k = 0; k < others.size(); ++k) {
      others[k] = std::async(work, k + 1);
    }
    work(0);
    for (std::future<void>& other : others) {
      other.get();
    }
  }

  cl::CommandQueue queue_;
  cl::Buffer pinned_;
  char* room_;
  std::array<cl::Event, slots> writes_;
};

}  // namespace gemel::opencl::detail
