// Build switches shared by every header.
#pragma once

// A header with a .cpp beside it includes that file, unless GEMEL_COMPILED says that the
// definitions come from libgemel.a.
#ifdef GEMEL_COMPILED
#define GEMEL_API
#else
#define GEMEL_API inline
#endif

#define GEMEL_INLINE [[gnu::always_inline]] inline
