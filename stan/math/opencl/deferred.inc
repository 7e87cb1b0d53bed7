// The mirrored pairs whose OpenCL side is out of date. A call that needs one runs the CPU code.
// This file is the only record of a deferral, so no build can miss one.
// `./parityCheck.py defer` adds a line, and `./parityCheck.py accept` removes it:
//   {"pair", "why"},
