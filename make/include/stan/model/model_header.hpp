// Stands ahead of CmdStan's header of this name. GCC would take any precompiled header that it
// finds beside that one, even one built from another math library.
#include_next <stan/model/model_header.hpp>
