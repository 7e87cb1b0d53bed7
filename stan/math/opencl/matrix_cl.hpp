// matrix_cl: a matrix of data for the device. Copies share their storage, which then stays as it
// is.
#pragma once

#include <stan/math/opencl/runtime.hpp>
#include <stan/math/opencl/shape.hpp>
#include <stan/math/tape/span.hpp>

#include <algorithm>
#include <array>
#include <memory>
#include <mutex>
#include <type_traits>
#include <utility>

namespace gemel::opencl {

struct Drivers;

// Up to this many elements, a matrix stays on the host until a kernel needs it. stanc wraps every
// small prior in to_matrix_cl, and those are faster on the CPU.
inline constexpr Index largest_host_copy = Index{1} << 17U;

}  // namespace gemel::opencl

namespace stan::math {

template <class T>
class matrix_cl : public gemel::opencl::Shape {
  static_assert(std::is_same_v<T, double> || std::is_same_v<T, int>);
  using Buffer = gemel::opencl::Buffer;

 public:
  using Scalar = T;
  using Drivers = gemel::opencl::Drivers;

  matrix_cl() { storage_->host = storage_->few.data(); }

  matrix_cl(const Shape& shape, Buffer filled) : Shape(shape) {
    storage_->device = std::move(filled);
  }

  // Copies column-major values.
  template <class From>
  matrix_cl(const Shape& shape, const From* values) : Shape(shape) {
    const bool keep =
        size() <= gemel::opencl::largest_host_copy || gemel::opencl::device() == nullptr;
    if constexpr (std::is_same_v<From, T>) {
      if (!keep) {
        upload(values);
        return;
      }
    }
    Storage& kept = *storage_;
    if (size() > std::ssize(kept.few)) {
      kept.many.resize(size());
    }
    kept.host = kept.many.size() > 0 ? kept.many.data() : kept.few.data();
    std::copy_n(values, size(), kept.host);
    if (!keep) {
      upload(std::exchange(kept.host, nullptr));
      kept.many.resize(0);
    }
  }

  // stanc declares a matrix_cl<double> for the integers of transformed data.
  template <gemel::Integer Count>
    requires std::is_same_v<T, double>
  matrix_cl& operator=(const matrix_cl<Count>& counts) {
    const gemel::Scratch scratch;
    return *this = matrix_cl(counts, counts.host_span().data);
  }

  // The same storage under another shape of the same size.
  matrix_cl reshaped(const Shape& shape) const {
    matrix_cl other = *this;
    static_cast<Shape&>(other) = shape;
    return other;
  }

  // Equal for matrices that share their storage.
  const void* identity() const { return storage_.get(); }

  // Whether the only copy of the values is on that side, and nothing else can see it change.
  bool is_writable(bool on_device) const {
    return storage_.use_count() == 1 && storage_->memo == nullptr && is_on_host() != on_device &&
           (on_device ? storage_->device.is_writable() : !storage_->device);
  }

  // What make() derives from the values. The latest is kept with them, under this key.
  std::shared_ptr<const void> memo(gemel::Index key, auto make) const {
    const std::lock_guard lock(storage_->memo_mutex);
    if (storage_->memo == nullptr || storage_->memo_key != key) {
      storage_->memo = make();
      storage_->memo_key = key;
    }
    return storage_->memo;
  }

  bool is_on_host() const { return storage_->host != nullptr; }

  // The values on the host: the copy kept there, or else one on the arena.
  gemel::Span<T> host_span() const {
    if (is_on_host()) {
      return {storage_->host, rows(), cols()};
    }
    T* const values = gemel::tape.allocate<T>(size());
    storage_->device.read(values, size() * sizeof(T));
    return {values, rows(), cols()};
  }

  const Buffer& buffer() const {
    if (is_on_host()) {
      std::call_once(storage_->uploaded, [&] { upload(storage_->host); });
    }
    return storage_->device;
  }

  // Generated code calls this. One in-order queue leaves nothing to wait for.
  void wait_for_read_write_events() const {}

 private:
  struct Storage {
    T* host = nullptr;      // one of the next two, if the values are kept here
    std::array<T, 16> few;  // stanc makes a matrix_cl of each row of a matrix in a loop
    Eigen::VectorX<T> many;
    Buffer device;
    std::once_flag uploaded;
    std::mutex memo_mutex;
    std::shared_ptr<const void> memo;
    gemel::Index memo_key = 0;
  };

  void upload(const T* values) const {
    storage_->device = Buffer(size() * sizeof(T));
    storage_->device.write(values, size() * sizeof(T));
  }

  std::shared_ptr<Storage> storage_ = std::make_shared_for_overwrite<Storage>();
};

}  // namespace stan::math

namespace gemel::opencl {

// Data that stays where it is on the host for the length of one call, unless a kernel needs it.
template <class T>
struct Lent : Shape {
  using Scalar = T;
  using Drivers = opencl::Drivers;
  Span<T> span;

  template <class Kept>
  operator stan::math::matrix_cl<Kept>() const {  // NOLINT(google-explicit-constructor)
    return {*this, span.data};
  }
};

}  // namespace gemel::opencl
