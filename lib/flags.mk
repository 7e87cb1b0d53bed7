# How the compiler finds each third-party package. lib/packages.txt says how to install them.

gemel_first_with = $(patsubst %/$(1),%,$(firstword $(wildcard $(addsuffix /$(1),$(2)))))
gemel_prefixes := $(CONDA_PREFIX) /usr/local /opt/homebrew /usr

EIGEN ?= $(call gemel_first_with,Eigen/Dense,$(addsuffix /include/eigen3,$(gemel_prefixes)))
BOOST ?= $(call gemel_first_with,boost/random/mixmax.hpp,$(addsuffix /include,$(gemel_prefixes)))
XSIMD ?= $(call gemel_first_with,xsimd/xsimd.hpp,$(addsuffix /include,$(gemel_prefixes)))

gemel_missing := $(strip $(foreach package,EIGEN BOOST XSIMD,$(if $($(package)),,$(package))))

# Naming /usr/include again would upset the compiler's own search order.
gemel_includes = $(filter-out /usr/include,$(sort $(abspath $(EIGEN) $(BOOST) $(XSIMD) $(TBB_INC))))
GEMEL_PACKAGE_CPPFLAGS = $(addprefix -isystem ,$(wildcard $(gemel_includes))) -DBOOST_DISABLE_ASSERTS
GEMEL_PACKAGE_LDFLAGS = $(foreach dir,$(wildcard $(abspath $(TBB_LIB))),-L$(dir) -Wl,-rpath,$(dir))
GEMEL_PACKAGE_LDLIBS = -ltbb

ifdef STAN_OPENCL
  LDLIBS_OPENCL ?= $(if $(filter Darwin,$(OS)),-framework OpenCL,-lOpenCL)
  GEMEL_PACKAGE_LDFLAGS += $(LDFLAGS_OPENCL)
  GEMEL_PACKAGE_LDLIBS += $(LDLIBS_OPENCL)
endif

# Both Open MPI's compiler wrapper and MPICH's print their flags with -show.
ifdef STAN_MPI
  MPICC ?= mpicc
  gemel_comma := ,
  gemel_mpi := $(shell $(MPICC) -show 2>/dev/null)
  gemel_includes += $(filter-out /usr/include,$(patsubst -I%,%,$(filter -I%,$(gemel_mpi))))
  GEMEL_PACKAGE_LDFLAGS += $(filter -L% -Wl$(gemel_comma)%,$(gemel_mpi))
  GEMEL_PACKAGE_LDLIBS += $(filter -l%,$(gemel_mpi))
endif
