// Bytes on their way between the ranks of one program, which share a byte order.
#pragma once

#include <stan/math/support/concepts.hpp>

#include <string>

namespace gemel {

class Packet {
 public:
  std::string bytes;

  template <class T>
  void put(const T& x) {
    if constexpr (std::is_scalar_v<T>) {
      put_bytes(&x, 1);
    } else if constexpr (EigenObject<T>) {
      put(x.rows());
      put(x.cols());
      put_bytes(x.data(), x.size());
    } else {
      put(x.size());
      if constexpr (std::is_scalar_v<typename T::value_type>) {
        put_bytes(x.data(), x.size());
      } else {
        for (const auto& element : x) {
          put(element);
        }
      }
    }
  }

  // Reads in the order of writing. A span comes back as a std::vector.
  template <class T>
  T take() {
    T x{};
    if constexpr (std::is_scalar_v<T>) {
      take_bytes(&x, 1);
    } else if constexpr (EigenObject<T>) {
      const auto rows = take<Index>();
      x.resize(rows, take<Index>());
      take_bytes(x.data(), x.size());
    } else {
      x.resize(take<std::size_t>());
      if constexpr (std::is_scalar_v<typename T::value_type>) {
        take_bytes(x.data(), x.size());
      } else {
        for (auto& element : x) {
          element = take<typename T::value_type>();
        }
      }
    }
    return x;
  }

 private:
  template <class T>
  void put_bytes(const T* from, std::size_t count) {
    bytes.append(reinterpret_cast<const char*>(from), count * sizeof(T));
  }
  template <class T>
  void take_bytes(T* to, std::size_t count) {
    read_ += bytes.copy(reinterpret_cast<char*>(to), count * sizeof(T), read_);
  }

  std::size_t read_ = 0;
};

}  // namespace gemel
