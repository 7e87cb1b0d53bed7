// Build switches shared by every header.
#pragma once

// GCC 14 passes because conda-forge's CmdStan pins it, in the environments of R and Python users.
#if defined(__clang__) ? __clang_major__ < 22 : __GNUC__ < 14
#error "Gemel needs GCC 16 or Clang 22, or later. Set CXX to one."
#elif __cplusplus < 202302L
#error "Gemel needs -std=c++23, or later."
#endif

// A header with a .cpp beside it includes that file, unless GEMEL_COMPILED says that the
// definitions come from libgemel.a.
#ifdef GEMEL_COMPILED
#define GEMEL_API
#else
#define GEMEL_API inline
#endif

#define GEMEL_INLINE [[gnu::always_inline]] inline
