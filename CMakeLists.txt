cmake_minimum_required(VERSION 3.22)

# The program waits on a browser and a model; higher levels only lengthen the build.
set(CMAKE_CXX_FLAGS_RELEASE "-O1 -DNDEBUG" CACHE STRING "Compiler flags for release builds")
set(CMAKE_CXX_FLAGS_DEBUG "-g1" CACHE STRING "Compiler flags for debug builds")

project(browser-agent VERSION 0.1.0 LANGUAGES CXX)

include(cmake/toolchain.cmake)
include(cmake/hardening.cmake)
include(cmake/embed.cmake)

find_package(Threads REQUIRED)
find_package(fmt 9 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(CLI11 REQUIRED)
find_package(PkgConfig REQUIRED)
find_path(VALIJSON_INCLUDE_DIR valijson/validator.hpp REQUIRED)

# A room is a folder built as one library. Its arguments are the rooms and libraries that it may use.
function(add_room name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC ${ARGN})
  use_shared_precompiled_header(${name})
endfunction()

# Links a pkg-config module. Its other flags, such as -pthread, are left out: the precompiled header is made without them.
function(use_library target module)
  string(REGEX MATCH "^[^>]+" name ${module})
  pkg_check_modules(${name} REQUIRED ${module})
  target_include_directories(${target} SYSTEM PUBLIC ${${name}_INCLUDE_DIRS})
  target_link_libraries(${target} PUBLIC ${${name}_LINK_LIBRARIES})
endfunction()

add_room(base)
use_library(base libcurl>=7.88)
use_library(base icu-uc)
use_library(base libsodium)
use_library(base libwebsockets)
target_include_directories(base SYSTEM PRIVATE ${VALIJSON_INCLUDE_DIR})
set_source_files_properties(base/json/schema.cpp PROPERTIES COMPILE_DEFINITIONS VALIJSON_USE_EXCEPTIONS=1)

# Only the reader links this room, so that the program neither loads these libraries nor runs their parsers.
add_room(documents base)
use_library(documents poppler-cpp)
use_library(documents libzip)
use_library(documents expat)
use_library(documents gdk-pixbuf-2.0)

add_room(config base)

add_room(cdp config)
embed_expression(cdp hooks_js cdp/page/hooks/main.js)
embed_expression(cdp pickers_js cdp/page/hooks/pickers.js)
embed_expression(cdp quiet_js cdp/page/quiet.js)
embed_expression(cdp origin_storage_js cdp/storage/page/origin_storage.js)

add_room(credentials config)
use_library(credentials liboath)
use_library(credentials libpsl)

add_room(vision cdp credentials)
use_library(vision libturbojpeg)
use_library(vision libpng)
use_library(vision vpx)
use_library(vision fontconfig)
# Its dozen folders of headers are for one file.
pkg_check_modules(pango REQUIRED pangocairo)
target_link_libraries(vision PRIVATE ${pango_LINK_LIBRARIES})
list(TRANSFORM pango_INCLUDE_DIRS PREPEND -isystem OUTPUT_VARIABLE pango_flags)
set_source_files_properties(vision/video/text_renderer.cpp PROPERTIES COMPILE_OPTIONS "${pango_flags}")
embed_expression(vision page_js vision/page/main.js)
embed_file(vision prices_json config/prices.json)

add_room(agent vision)
embed_file(agent system_prompt_txt agent/loop/system_prompt.txt)
embed_file(agent code_mode_md docs/code-mode.md)
embed_expression(agent supervisor_js agent/code_mode/supervisor.js)
embed_bundle(agent worker_js agent/code_mode/worker/main.js)
embed_file(agent queue_lua agent/batch/queue/queue.lua)
find_library(CSV_LIBRARY csv REQUIRED)
find_library(HIREDIS_LIBRARY hiredis REQUIRED)
target_link_libraries(agent PRIVATE ${CSV_LIBRARY} ${HIREDIS_LIBRARY})
find_library(HIREDIS_SSL_LIBRARY hiredis_ssl)
find_package(OpenSSL QUIET)
if(HIREDIS_SSL_LIBRARY AND OpenSSL_FOUND)
  target_link_libraries(agent PRIVATE ${HIREDIS_SSL_LIBRARY} ${HIREDIS_LIBRARY} OpenSSL::SSL)
  set_source_files_properties(agent/batch/queue/redis_tls.cpp PROPERTIES COMPILE_DEFINITIONS HAVE_HIREDIS_SSL)
endif()

add_room(cli agent CLI11::CLI11)
set_source_files_properties(cli/command_line.cpp cli/commands/doctor.cpp cli/mcp/protocol.cpp PROPERTIES
                            COMPILE_DEFINITIONS BROWSER_AGENT_VERSION="${PROJECT_VERSION}")
embed_file(cli man_page_roff cli/man_page.roff)
foreach(shell bash zsh fish)
  embed_file(cli ${shell}_completion cli/completion/browser-agent.${shell})
endforeach()
embed_file(cli skill_md cli/tab/skill.md)
embed_file(cli demo_html cli/demo/index.html)
embed_file(cli demo_css cli/demo/shop.css)
embed_file(cli demo_js cli/demo/shop.js)
embed_file(cli demo_flow cli/demo/flow.json)
embed_file(cli demo_task cli/demo/task.txt)
embed_file(cli report_html cli/report/page/report.html)
embed_bundle(cli report_css cli/report/page/main.css)
embed_bundle(cli report_js cli/report/page/main.js)
embed_bundle(cli batch_report_css cli/report/page/batch/main.css)
embed_bundle(cli batch_report_js cli/report/page/batch/main.js)

# The program and its launcher lie in the build folder as they do when installed, since one finds the other by that.
add_executable(browser-agent cli/main.cpp)
target_link_libraries(browser-agent PRIVATE cli)
set_target_properties(browser-agent PROPERTIES RUNTIME_OUTPUT_DIRECTORY libexec)

add_executable(launcher cli/launcher/main.cpp)
target_link_libraries(launcher PRIVATE cli)
link_only_what_is_used(launcher)
target_compile_definitions(launcher PRIVATE PROGRAM_FROM_LAUNCHER="../libexec/browser-agent")
set_target_properties(launcher PROPERTIES OUTPUT_NAME browser-agent RUNTIME_OUTPUT_DIRECTORY bin)

add_executable(browser-agent-reader documents/main.cpp)
target_link_libraries(browser-agent-reader PRIVATE documents)
link_only_what_is_used(browser-agent-reader)
set_target_properties(browser-agent-reader PROPERTIES RUNTIME_OUTPUT_DIRECTORY libexec)

add_dependencies(browser-agent launcher browser-agent-reader)
file(CREATE_LINK bin/browser-agent ${PROJECT_BINARY_DIR}/browser-agent SYMBOLIC)

include(cmake/package.cmake)

include(CTest)
if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
