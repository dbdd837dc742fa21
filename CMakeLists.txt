cmake_minimum_required(VERSION 3.22)

# The program waits on a browser and a model; higher levels only lengthen the build.
set(CMAKE_CXX_FLAGS_RELEASE "-O1 -DNDEBUG" CACHE STRING "Compiler flags for release builds")
set(CMAKE_CXX_FLAGS_DEBUG "-g1" CACHE STRING "Compiler flags for debug builds")

project(browser-agent VERSION 0.1.0 LANGUAGES CXX)

include(cmake/toolchain.cmake)
include(cmake/embed.cmake)

find_package(Threads REQUIRED)
find_package(CURL 7.80 REQUIRED)
find_package(fmt 9 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(CLI11 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(turbojpeg REQUIRED IMPORTED_TARGET libturbojpeg)
pkg_check_modules(png REQUIRED IMPORTED_TARGET libpng)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)

# A room is a folder built as one library. Its arguments are the rooms and libraries that it may use.
function(add_room name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC ${ARGN})
  use_shared_precompiled_header(${name})
endfunction()

add_room(base CURL::libcurl PkgConfig::sodium)
add_room(config base)
add_room(vision config PkgConfig::turbojpeg PkgConfig::png)

include(CTest)
if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
