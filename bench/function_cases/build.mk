# -*- makefile -*-
# Read after CmdStan's makefile: links the objects in UNITS as the executable FUNCTIONS.

# Gemel's fragments add this flag, so Stan Math gets it too.
$(UNITS): %.o: %.cpp
	$(COMPILE.cpp) -fno-math-errno -I $(dir $(FUNCTIONS)) -MMD -MP $< -o $@

.PHONY: $(FUNCTIONS)
$(FUNCTIONS): $(UNITS) $(SUNDIALS_TARGETS) $(TBB_TARGETS)
	$(LINK.cpp) $(UNITS) $(LDLIBS) $(SUNDIALS_TARGETS) $(TBB_TARGETS) -lbenchmark -o $@

-include $(UNITS:.o=.d)
