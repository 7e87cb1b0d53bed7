// Transfers through pinned host memory, which a GPU reads and writes directly. The host works on
// one piece while the next ones are on the bus.
#pragma once

#include <stan/math/opencl/opencl_context.hpp>

#include <algorithm>
#include <array>
#include <cstring>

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
    for (std::size_t start = 0; start < bytes; start += piece_bytes, ++turn_) {
      const std::size_t count = std::min(piece_bytes, bytes - start);
      std::memcpy(settled_slot(turn_), static_cast<const char*>(from) + start, count);
      queue_.enqueueWriteBuffer(to, CL_FALSE, start, count, slot(turn_), nullptr,
                                &moves_[turn_ % slots]);
      queue_.flush();
    }
  }

  // The queue runs in order, so a slot's earlier write is over before a read fills it.
  void read(const cl::Buffer& from, std::size_t offset, std::size_t bytes, const auto& use) {
    const std::size_t pieces = (bytes + piece_bytes - 1) / piece_bytes;
    const auto count = [&](std::size_t i) {
      return std::min(piece_bytes, bytes - i * piece_bytes);
    };
    for (std::size_t done = 0, asked = 0; done < pieces; ++done) {
      for (; asked < std::min(pieces, done + slots); ++asked) {
        queue_.enqueueReadBuffer(from, CL_FALSE, offset + asked * piece_bytes, count(asked),
                                 slot(asked), nullptr, &moves_[asked % slots]);
      }
      queue_.flush();
      use(settled_slot(done), done * piece_bytes, count(done));
    }
  }

 private:
  static constexpr std::size_t slots = 4;

  char* slot(std::size_t i) const { return room_ + i % slots * piece_bytes; }

  char* settled_slot(std::size_t i) {
    if (const cl::Event move = std::exchange(moves_[i % slots], {}); move() != nullptr) {
      move.wait();
    }
    return slot(i);
  }

  cl::CommandQueue queue_;
  cl::Buffer pinned_;
  char* room_;
  std::array<cl::Event, slots> moves_;
  std::size_t turn_ = 0;
};

}  // namespace gemel::opencl::detail
