// A path that clients include.
#pragma once

#include <stan/math.hpp>
