// Stands ahead of CmdStan's header of this name, which each of its services includes. They use
// these two without including them, and a model's own build does not need them.
#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>

#include_next <stan/callbacks/interrupt.hpp>
