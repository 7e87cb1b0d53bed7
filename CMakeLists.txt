# For FetchContent and add_subdirectory. Gemel's own tests and installation use make.
cmake_minimum_required(VERSION 4.4)
project(gemel LANGUAGES CXX)
include(cmake/gemel-config.cmake)
