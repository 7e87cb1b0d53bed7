// Helpers of a small library, for the tests of parityCheck.py.
#pragma once

namespace blas {

inline void require_size(int n) { assert(n >= 0); }

inline int padded(int n, int step) { return n < step ? n : n / step * step; }

}  // namespace blas
