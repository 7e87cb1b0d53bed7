// The release. The makefile and CMake read it from here.
#pragma once

#define GEMEL_VERSION "0.2.0"
