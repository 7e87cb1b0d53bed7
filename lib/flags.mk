# How the compiler finds each third-party package. lib/packages.txt says how to install them.

gemel_first_with = $(patsubst %/$(1),%,$(firstword $(wildcard $(addsuffix /$(1),$(2)))))
gemel_prefixes := $(CONDA_PREFIX) /usr/local /opt/homebrew /usr

EIGEN ?= $(call gemel_first_with,Eigen/Dense,$(addsuffix /include/eigen3,$(gemel_prefixes)))
BOOST ?= $(call gemel_first_with,boost/random/mixmax.hpp,$(addsuffix /include,$(gemel_prefixes)))
XSIMD ?= $(call gemel_first_with,xsimd/xsimd.hpp,$(addsuffix /include,$(gemel_prefixes)))

gemel_missing := $(strip $(foreach package,EIGEN BOOST XSIMD,$(if $($(package)),,$(package))))

# Naming /usr/include again would upset the compiler's own search order.
gemel_includes = $(filter-out /usr/include,$(sort $(abspath $(EIGEN) $(BOOST) $(XSIMD) $(TBB_INC))))
GEMEL_PACKAGE_CPPFLAGS = $(addprefix -isystem ,$(wildcard $(gemel_includes)))
gemel_search_for_libraries = $(foreach dir,$(wildcard $(abspath $(1))),-L$(dir) -Wl,-rpath,$(dir))
GEMEL_PACKAGE_LDFLAGS = $(call gemel_search_for_libraries,$(TBB_LIB))
GEMEL_PACKAGE_LDLIBS = -ltbb

# SUNDIALS is optional, and a program links it only if it calls a solver that stands on it.
gemel_sundials_prefixes := $(gemel_prefixes) $(GEMEL)/build/sundials
SUNDIALS ?= $(call gemel_first_with,include/sundials/sundials_context.h,$(gemel_sundials_prefixes))
gemel_sundials := $(abspath $(SUNDIALS))
ifneq (,$(wildcard $(gemel_sundials:=/include/sundials/sundials_context.h)))
  gemel_sundials_libs := -lsundials_cvodes -lsundials_idas
  # Version 7 moved the shared parts to a library of their own.
  ifneq (,$(wildcard $(gemel_sundials)/include/sundials/sundials_core.h))
    gemel_sundials_libs += -lsundials_core
    # Built with MPI, its headers need MPI's.
    ifneq (,$(shell grep -sx '.define SUNDIALS_MPI_ENABLED 1' $(gemel_sundials)/include/sundials/sundials_config.h))
      GEMEL_PACKAGE_CPPFLAGS += $(patsubst -I%,-isystem %,$(shell pkg-config --cflags mpi-c)) \
        -DOMPI_SKIP_MPICXX -DMPICH_SKIP_MPICXX
      gemel_sundials_libs += $(shell pkg-config --libs mpi-c)
    endif
  endif
  GEMEL_PACKAGE_CPPFLAGS += -DGEMEL_SUNDIALS
  ifneq (/usr,$(gemel_sundials))
    GEMEL_PACKAGE_CPPFLAGS += -isystem $(gemel_sundials)/include
    GEMEL_PACKAGE_LDFLAGS += $(call gemel_search_for_libraries,$(gemel_sundials)/lib $(gemel_sundials)/lib64)
  endif
  ifeq (Linux,$(OS))
    gemel_sundials_libs := -Wl,--push-state,--as-needed $(gemel_sundials_libs) -Wl,--pop-state
  endif
  GEMEL_PACKAGE_LDLIBS += $(gemel_sundials_libs)
endif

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
  GEMEL_MPI_CPPFLAGS := $(patsubst -I%,-isystem %,$(filter-out -I/usr/include,$(filter -I%,$(gemel_mpi))))
  GEMEL_PACKAGE_LDFLAGS += $(filter -L% -Wl$(gemel_comma)%,$(gemel_mpi))
  GEMEL_PACKAGE_LDLIBS += $(filter -l%,$(gemel_mpi))
endif
