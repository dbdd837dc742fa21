find_package(doctest REQUIRED)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)

set(TEST_FILES "*.cpp" CACHE STRING "Patterns of the test files to build, such as cdp/*;cli/run_test.cpp")
file(GLOB_RECURSE sources CONFIGURE_DEPENDS main.cpp support/*.cpp ${TEST_FILES})
add_executable(tests ${sources})
target_link_libraries(tests PRIVATE cli doctest::doctest PkgConfig::httplib)
target_compile_definitions(tests PRIVATE PROJECT_ROOT="${PROJECT_SOURCE_DIR}" PROGRAM="$<TARGET_FILE:browser-agent>")
add_dependencies(tests browser-agent)
# Tests spend their time in the browser, so optimising them would only lengthen the build.
target_compile_options(tests PRIVATE -O0)
target_precompile_headers(tests PRIVATE <filesystem> <functional> <thread> <doctest/doctest.h> <fmt/format.h>
                          <nlohmann/json.hpp>)
set_source_files_properties(main.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)

add_test(NAME tests COMMAND tests)
