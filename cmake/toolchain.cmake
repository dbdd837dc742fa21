# Language level, warnings and what keeps builds quick: ccache, mold and one precompiled header.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)

include_directories(${PROJECT_SOURCE_DIR})
add_compile_definitions(JSON_USE_IMPLICIT_CONVERSIONS=0)
# In a unit, a name would also shadow those of other files. clang-tidy checks each file alone.
if(NOT CMAKE_UNITY_BUILD)
  set(shadow_warning -Wshadow)
endif()
# Designated initializers leave members out on purpose.
add_compile_options(-Wall -Wextra -Wpedantic ${shadow_warning} -Wconversion -Wno-sign-conversion
                    -Wno-missing-field-initializers)

# Before Xcode 26, jthread and stop_token are behind it.
add_compile_options($<$<CXX_COMPILER_ID:AppleClang>:-fexperimental-library>)

option(WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)
if(WARNINGS_AS_ERRORS)
  add_compile_options(-Werror)
endif()

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1
      CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime ${CCACHE})
endif()

# Clang's precompiled header would otherwise hold a time, and so never match ccache's.
add_compile_options("$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")

include(CheckLinkerFlag)
find_program(MOLD mold)
if(MOLD AND NOT APPLE)
  check_linker_flag(CXX -fuse-ld=mold HAVE_MOLD)
endif()
if(HAVE_MOLD)
  # By default mold returns while a child of it is still ending, and the build runs the program at once.
  set(mold_options -fuse-ld=mold LINKER:--no-fork)
  add_link_options(${mold_options})
endif()

# Not with mold, which takes a file from an archive for any inline function that it has, and so ends up with them all.
function(link_only_what_is_used target)
  if(APPLE)
    target_link_options(${target} PRIVATE LINKER:-dead_strip_dylibs)
    return()
  endif()
  get_target_property(options ${target} LINK_OPTIONS)
  list(REMOVE_ITEM options ${mold_options})
  set_property(TARGET ${target} PROPERTY LINK_OPTIONS ${options} LINKER:--as-needed)
endfunction()

function(use_shared_precompiled_header target)
  target_link_libraries(${target} PUBLIC fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)
  if(target STREQUAL base)
    target_precompile_headers(base PRIVATE <algorithm> <chrono> <condition_variable> <deque> <filesystem> <functional>
                              <future> <map> <optional> <ranges> <set> <thread> <variant> <fmt/format.h>
                              <nlohmann/json.hpp>)
  else()
    target_precompile_headers(${target} REUSE_FROM base)
  endif()
endfunction()
