{% set version = load_file_regex(load_file="stan/math/support/version.hpp", regex_pattern='GEMEL_VERSION "(.*)"').group(1) %}

package:
  name: gemel
  version: {{ version }}

source:
  git_url: ../..

build:
  noarch: generic
  script: make install PREFIX="$PREFIX"

requirements:
  build:
    - make
    - python >=3.10
  run:
    - eigen >=3.4
    - libboost-headers >=1.81
    - make
    - python >=3.10
    - sundials >=6
    - tbb-devel
    - xsimd

test:
  commands:
    - gemel --help
    - test -f "$PREFIX/share/gemel/stan/math.hpp"

about:
  license: BSD-3-Clause
  license_file: LICENSE
  summary: A math library with automatic differentiation that replaces Stan Math under CmdStan
