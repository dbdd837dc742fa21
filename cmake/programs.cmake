# The executables. They lie in their folder as they do when installed, since each finds the others by that.

# Compiled once, however many sets of programs they are part of.
function(add_part name source room)
  add_library(${name} OBJECT ${source})
  target_link_libraries(${name} PUBLIC ${room})
  use_shared_precompiled_header(${name})
endfunction()

add_part(program_main cli/main.cpp cli)
add_part(launcher_main cli/launcher/main.cpp cli)
target_compile_definitions(launcher_main PRIVATE PROGRAM_FROM_LAUNCHER="../libexec/browser-agent")
add_part(reader_main documents/main.cpp documents)

add_part(posix_calls base/os/calls/posix.cpp base)
set_target_properties(posix_calls PROPERTIES EXCLUDE_FROM_ALL ON)
set(own_calls posix_calls)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  add_part(linux_calls base/os/calls/linux.cpp base)
  set(own_calls linux_calls)
endif()

# Makes the targets PREFIXbrowser-agent, PREFIXlauncher and PREFIXreader. Further arguments go to add_executable.
function(add_programs prefix folder calls)
  function(add_program name main path)
    cmake_path(GET path PARENT_PATH subfolder)
    cmake_path(GET path FILENAME file)
    add_executable(${prefix}${name} ${ARGN})
    target_link_libraries(${prefix}${name} PRIVATE ${main} ${calls})
    set_target_properties(${prefix}${name} PROPERTIES OUTPUT_NAME ${file} RUNTIME_OUTPUT_DIRECTORY ${folder}/${subfolder})
  endfunction()

  add_program(browser-agent program_main libexec/browser-agent ${ARGN})
  add_program(launcher launcher_main bin/browser-agent ${ARGN})
  add_program(reader reader_main libexec/browser-agent-reader ${ARGN})
  link_only_what_is_used(${prefix}launcher)
  link_only_what_is_used(${prefix}reader)
  add_dependencies(${prefix}browser-agent ${prefix}launcher ${prefix}reader)
endfunction()

add_programs("" ${PROJECT_BINARY_DIR} ${own_calls})
file(CREATE_LINK bin/browser-agent ${PROJECT_BINARY_DIR}/browser-agent SYMBOLIC)
