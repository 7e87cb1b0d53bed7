# Gemel's own targets. CmdStan and BridgeStan include the fragments in make/ instead.

help:
	@echo 'make setup    install what is missing'
	@echo 'make run      sample an example on the CPU and on OpenCL'
	@echo 'make devices  list the OpenCL devices, and the one that Gemel would use'
	@echo 'make test     run the tests (./runTests.py has options)'
	@echo 'make sanitize run them under AddressSanitizer and UndefinedBehaviorSanitizer'
	@echo 'make parity   compare the CPU with OpenCL, and write build/parity/report.html'
	@echo 'make bench    time functions, or PROGRAMS=folder, beside Stan Math; PREVIOUS=file compares'
	@echo 'make bench-glm  time each GLM on the OpenCL device'
	@echo 'make bench-algebra  time a product and a Gaussian process there'
	@echo 'make install  copy Gemel to PREFIX (/usr/local), with pkg-config and CMake files'
	@echo 'make dist     write a source archive of HEAD to build/'
	@echo 'make signatures  build the signatures of stanc, and compare them with Stan Math'
	@echo 'make lint     run the formatters and linters, as CI does'
	@echo 'make format   format the sources'
	@echo 'make clean    remove what was built, and keep what was installed'

-include make/local

MATH := ./
GEMEL_CACHE := build
PYTHON := build/venv/bin/python

# Each of these installs what it needs, so it must start on a machine that has nothing.
GEMEL_COMMANDS := setup run devices test sanitize parity signatures bench bench-glm bench-algebra \
  install dist lint format

include make/compiler_flags
include make/libraries
include make/tests
include make/packages

.PHONY: help clean list-devices time-glm time-algebra $(GEMEL_COMMANDS)

setup:
	@python3 -m tools.setup

run:
	@python3 -m tools.demo

devices:
	@python3 -m tools.setup build opencl
	@$(MAKE) -s STAN_OPENCL=true O=0 list-devices

list-devices: $(GEMEL_BUILD)/tools/devices
	@$<

$(GEMEL_BUILD)/tools/devices: tools/devices.cpp $(addprefix stan/math/opencl/,devices.cpp opencl_context.hpp)
	@mkdir -p $(@D)
	@$(LINK.cpp) -UGEMEL_COMPILED $< $(LDLIBS) -o $@

bench:
	@python3 -m tools.setup build solvers
	@python3 -m $(if $(PROGRAMS),bench.models $(call gemel_quote,$(PROGRAMS)),bench.functions) \
	  $(if $(PREVIOUS),--previous $(call gemel_quote,$(PREVIOUS))) $(ARGS)

bench-glm bench-algebra: bench-%:
	@python3 -m tools.setup build opencl
	@$(MAKE) -s STAN_OPENCL=true time-$*

time-glm: $(GEMEL_BUILD)/bench/glm_main
	@$< $(ELEMENTS)

time-algebra: $(GEMEL_BUILD)/bench/algebra_main
	@$< $(N)

test:
	@./runTests.py

sanitize:
	@./runTests.py --sanitize address,undefined

parity:
	@python3 -m parity.report --report $(ONLY)

signatures:
	@python3 -m signatures $(ARGS)

lint format:
	@python3 -m tools.lint $@

clean: clean-libraries
	$(RM) -r build/sweeps build/signatures build/signatures_test build/examples build/parity
