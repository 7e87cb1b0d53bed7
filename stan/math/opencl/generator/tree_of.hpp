// Makes a tree of any argument.
#pragma once

#include <stan/math/opencl/generator/tree.hpp>
#include <stan/math/opencl/transfer.hpp>

namespace gemel::opencl {

// A scalar, or a container of the host or the device.
template <Flat T>
Tree tree_of(const T& x) {
  if constexpr (Lazy<T>) {
    return x.tree();
  } else if constexpr (Arithmetic<T>) {
    return Tree(static_cast<double>(x)).as_ints(Integer<T>);
  } else if constexpr (Real<T>) {
    return Tree(x);
  } else if constexpr (Active<T>) {
    return Tree(DeviceVar(on_device(x)));
  } else {
    return Tree(on_device(x));
  }
}

}  // namespace gemel::opencl
