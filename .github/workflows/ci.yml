name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 90
    steps:
      - run: apt-get update && apt-get install -y binutils bzip2 ca-certificates git libc6-dev make python3 python3-venv
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - uses: mamba-org/setup-micromamba@v2
      - name: Install GCC and CMake, on the system's libraries
        run: |
          git config --global --add safe.directory "$PWD"
          micromamba create -y -p /opt/gcc -c conda-forge gxx_impl_linux-64=16
          micromamba create -y -p /opt/cmake -c conda-forge cmake=4.4
          for tool in gcc g++; do
            printf '#!/bin/sh\nexec /opt/gcc/bin/x86_64-conda-linux-gnu-%s --sysroot=/ "$@"\n' $tool >/usr/local/bin/$tool
            chmod +x /usr/local/bin/$tool
          done
          ln -s /opt/cmake/bin/cmake /usr/local/bin
          echo /opt/gcc/lib >/etc/ld.so.conf.d/00-gcc.conf && ldconfig
      - if: github.event_name == 'pull_request'
        env:
          BASE: origin/${{ github.base_ref }}
        run: ./parityCheck.py check --base "$BASE" --format github --summary "$GITHUB_STEP_SUMMARY"
      - run: .ci/run
