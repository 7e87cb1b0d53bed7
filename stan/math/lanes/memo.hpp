// Remembers a costly function's latest values.
//
// A scalar loop in a model takes the log of the same scale, or the log gamma of the same count,
// at every step. The compiler cannot move such a call out of the loop, because the tape's stores
// might change its argument.
#pragma once

#include <bit>
#include <cstdint>

namespace gemel::host {

template <auto f>
class Memo {
 public:
  // f(x), to the bit. A hit makes no call, so a loop keeps its numbers in registers.
  [[gnu::always_inline]] static double at(double x) {
    Entry entry = entry_for(x);
    asm("" : "+x"(entry));  // one load, so that no store to the entry can fall between its halves
    if (entry[1] == inverted(x)) [[likely]] {
      return std::bit_cast<double>((~entry)[0]);
    }
    return compute(x);
  }

 private:
  // A value and its argument. Both are inverted, so that an empty entry maps a NaN to itself.
  using Entry [[gnu::vector_size(16)]] = std::uint64_t;
  static constexpr unsigned index_bits = 9;
  static inline constinit thread_local Entry entries_[1U << index_bits]{};

  [[gnu::always_inline]] static std::uint64_t inverted(double x) {
    return ~std::bit_cast<std::uint64_t>(x);
  }

  // Knuth's multiplicative hash. Folding first lets the high bits, where counts differ, mix too.
  [[gnu::always_inline]] static Entry& entry_for(double x) {
    const std::uint64_t key = inverted(x);
    const auto hash = static_cast<std::uint32_t>(key ^ (key >> 37U)) * 0x9E3779B1U;
    return entries_[hash >> (32 - index_bits)];
  }

  // Being const lets the compiler drop an unused call. It may then read an entry from before this
  // store, which is as true as one from after.
  [[gnu::const, gnu::noinline]] static double compute(double x) noexcept {
    const double value = f(x);
    entry_for(x) = Entry{inverted(value), inverted(x)};
    return value;
  }
};

}  // namespace gemel::host
