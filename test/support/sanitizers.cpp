// What the sanitizers report in other people's code.

// TBB's inline bookkeeping is ordered inside libtbb, which ThreadSanitizer does not see.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" const char* __tsan_default_suppressions() {
  return "called_from_lib:libtbb.so\n"
         "race_top:^tbb::detail::\n"
         "race_top:^void tbb::detail::\n"
         "race:tbb::detail::d1::fold_tree\n";
}

// OpenCL drivers keep memory at exit. One with no device has been unloaded by then.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" const char* __lsan_default_suppressions() {
  return "leak:libpocl\n"
         "leak:libLLVM\n"
         "leak:libclang\n"
         "leak:OpenCL.so\n"
         "leak:<unknown module>\n";
}
