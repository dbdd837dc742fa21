find_package(doctest REQUIRED)
find_package(OpenSSL REQUIRED)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)

file(GLOB sources CONFIGURE_DEPENDS fuzz/*targets.cpp fuzz/samples.cpp)
add_library(fuzz_targets STATIC ${sources})
target_link_libraries(fuzz_targets PUBLIC cli documents)
use_shared_precompiled_header(fuzz_targets)
compile_in_units(fuzz_targets)

# It is of use only with the preset asan, whose coverage guides it.
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  add_executable(fuzzer EXCLUDE_FROM_ALL fuzz/fuzzer.cpp)
  target_link_libraries(fuzzer PRIVATE fuzz_targets ${own_calls})
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
  use_shared_precompiled_header(fuzzer)
endif()

set(TEST_FILES "*.cpp" CACHE STRING "Patterns of the test files to build, such as cdp/*;cli/run_test.cpp")
file(GLOB_RECURSE sources CONFIGURE_DEPENDS main.cpp support/*.cpp ${TEST_FILES})
list(FILTER sources EXCLUDE REGEX "/fuzz/(fuzzer|samples|[a-z_]*targets)\\.cpp$")
add_executable(tests ${sources})
set(libraries cli fuzz_targets doctest::doctest PkgConfig::httplib OpenSSL::Crypto)
target_link_libraries(tests PRIVATE ${libraries} ${own_calls})
target_compile_definitions(tests PRIVATE PROJECT_ROOT="${PROJECT_SOURCE_DIR}")
add_dependencies(tests browser-agent)
# Tests spend their time in the browser, so optimising them would only lengthen the build.
target_compile_options(tests PRIVATE -O0 -U_FORTIFY_SOURCE)
# doctest's macros use __COUNTER__, which Clang 22 holds against the file that expands them.
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 22)
  target_compile_options(tests PRIVATE -Wno-c2y-extensions)
endif()
target_precompile_headers(tests PRIVATE <filesystem> <functional> <thread> <doctest/doctest.h> <fmt/format.h>
                          <nlohmann/json.hpp>)
compile_in_units(tests)
foreach(folder agent agent/actions cdp cli e2e vision)
  string(MAKE_C_IDENTIFIER ${folder} name)
  split_off_unit(${name} ${folder}/*.cpp)
endforeach()
set_source_files_properties(main.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)

# The same objects, linked with the calls of plain POSIX.
add_programs(posix_ ${PROJECT_BINARY_DIR}/posix posix_calls EXCLUDE_FROM_ALL)
add_executable(posix_tests EXCLUDE_FROM_ALL $<TARGET_OBJECTS:tests>)
target_link_libraries(posix_tests PRIVATE ${libraries} posix_calls)
set_target_properties(posix_tests PROPERTIES OUTPUT_NAME tests RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/posix/tests)
add_dependencies(posix_tests posix_browser-agent)

add_test(NAME tests COMMAND tests)
