cmake_minimum_required(VERSION 3.22)

# The program waits on a browser and a model; higher levels only lengthen the build.
set(CMAKE_CXX_FLAGS_RELEASE "-O1 -DNDEBUG" CACHE STRING "Compiler flags for release builds")
set(CMAKE_CXX_FLAGS_DEBUG "-g1" CACHE STRING "Compiler flags for debug builds")

project(browser-agent VERSION 0.1.0 LANGUAGES CXX)

include(cmake/toolchain.cmake)
include(cmake/embed.cmake)

find_package(Threads REQUIRED)
find_package(CURL 7.88 REQUIRED)
find_package(fmt 9 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(CLI11 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(turbojpeg REQUIRED IMPORTED_TARGET libturbojpeg)
pkg_check_modules(png REQUIRED IMPORTED_TARGET libpng)
pkg_check_modules(video REQUIRED IMPORTED_TARGET vpx freetype2 fontconfig)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(oath REQUIRED IMPORTED_TARGET liboath)
pkg_check_modules(psl REQUIRED IMPORTED_TARGET libpsl)
pkg_check_modules(websockets REQUIRED IMPORTED_TARGET libwebsockets)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
find_path(VALIJSON_INCLUDE_DIR valijson/validator.hpp REQUIRED)

# A room is a folder built as one library. Its arguments are the rooms and libraries that it may use.
function(add_room name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC ${ARGN})
  use_shared_precompiled_header(${name})
endfunction()

add_room(base CURL::libcurl PkgConfig::sodium)
target_include_directories(base SYSTEM PRIVATE ${VALIJSON_INCLUDE_DIR})
set_source_files_properties(base/schema.cpp PROPERTIES COMPILE_DEFINITIONS VALIJSON_USE_EXCEPTIONS=1)

add_room(config base)

add_room(cdp config PkgConfig::websockets)
embed_script(cdp timer_hooks_js cdp/page/timer_hooks.js)
embed_script(cdp quiet_js cdp/page/timers.js cdp/page/timer_ids.js cdp/page/quiet.js)

add_room(credentials config PkgConfig::oath PkgConfig::psl)

add_room(vision cdp credentials PkgConfig::turbojpeg PkgConfig::png PkgConfig::video)
file(GLOB page_modules CONFIGURE_DEPENDS vision/page/*.js)
list(FILTER page_modules EXCLUDE REGEX "/main\\.js$")
embed_script(vision page_js ${page_modules} vision/page/main.js)
embed_file(vision prices_json config/prices.json)

add_room(agent vision)
embed_file(agent habits_txt agent/habits.txt)
embed_file(agent code_mode_md docs/code-mode.md)
embed_script(agent supervisor_js agent/script/supervisor.js)
# Each module comes after those that it uses while it loads.
set(worker_modules host lockdown arguments locator tab globals main)
list(TRANSFORM worker_modules REPLACE ".+" "agent/script/worker/\\0.js")
embed_script(agent worker_js ${worker_modules})
set(locator_modules shared dom screening text aria css_syntax css xpath query readings controls main)
list(TRANSFORM locator_modules REPLACE ".+" "agent/script/page/\\0.js")
embed_script(agent locator_js ${locator_modules})

add_room(cli agent CLI11::CLI11 PkgConfig::httplib)
set_source_files_properties(cli/command_line.cpp cli/doctor.cpp cli/mcp/protocol.cpp PROPERTIES
                            COMPILE_DEFINITIONS BROWSER_AGENT_VERSION="${PROJECT_VERSION}")
embed_file(cli demo_html cli/demo/index.html)
embed_file(cli demo_css cli/demo/shop.css)
embed_file(cli demo_js cli/demo/shop.js)
embed_file(cli demo_flow cli/demo/flow.json)
embed_file(cli demo_task cli/demo/task.txt)
set(report_styles base.css outcome.css steps.css charts.css video.css narrow.css)
set(report_modules dom.js format.js story.js screenshot.js summary.js timeline.js spending.js time.js video.js main.js)
list(TRANSFORM report_styles PREPEND cli/report/page/)
list(TRANSFORM report_modules PREPEND cli/report/page/)
embed_file(cli report_html cli/report/page/report.html)
embed_file(cli report_css ${report_styles})
embed_script(cli report_js ${report_modules})

add_executable(browser-agent cli/main.cpp)
target_link_libraries(browser-agent PRIVATE cli)

include(CTest)
if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
