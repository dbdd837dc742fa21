# Compiles files into the program. Each becomes `extern const std::string_view browser_agent::embedded::NAME`.
#
#   embed_file(TARGET NAME FILE...)     the files' bytes, one after another
#   embed_script(TARGET NAME FILE...)   ES modules joined into one expression, whose value is the last file's
#                                       default export; only that file may use an import while it loads

if(NOT CMAKE_SCRIPT_MODE_FILE)
  function(embed kind target name)
    set(output ${PROJECT_BINARY_DIR}/embedded/${name}.cpp)
    add_custom_command(
      OUTPUT ${output}
      COMMAND ${CMAKE_COMMAND} -DKIND=${kind} -DNAME=${name} -DOUTPUT=${output} "-DFILES=${ARGN}"
              -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      DEPENDS ${ARGN} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
      VERBATIM)
    target_sources(${target} PRIVATE ${output})
    set_source_files_properties(${output} PROPERTIES SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS -Wno-overlength-strings)
  endfunction()

  function(embed_file)
    embed(file ${ARGN})
  endfunction()

  function(embed_script)
    embed(script ${ARGN})
  endfunction()

  return()
endif()

if(KIND STREQUAL script)
  set(source "")
  foreach(path IN LISTS FILES)
    file(READ ${path} module)
    string(APPEND source "\n${module}")
  endforeach()
  # The browser parses the script anew for each document, so it goes without comments and indentation.
  string(REGEX REPLACE "\n +" "\n" source "${source}")
  string(REGEX REPLACE "\n/\\*\\*\n(\\*[^/][^\n]*\n|\\*\n)*\\*/|\n//[^\n]*" "" source "${source}")
  string(REGEX REPLACE "\nimport [^;]*;" "" source "${source}")
  string(REPLACE "\nexport default " "\nreturn " source "${source}")
  string(REPLACE "\nexport " "\n" source "${source}")
  # In a strict block, a name that two modules declare is a syntax error and not a silent override.
  string(HEX "(() => { \"use strict\"; {${source}} })()" bytes)
else()
  set(bytes "")
  foreach(path IN LISTS FILES)
    file(READ ${path} part HEX)
    string(APPEND bytes "${part}")
  endforeach()
endif()

string(LENGTH "${bytes}" digits)
math(EXPR size "${digits} / 2")
string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
file(WRITE ${OUTPUT} "#include <string_view>
namespace browser_agent::embedded {
extern const std::string_view ${NAME};
const std::string_view ${NAME}{\"${bytes}\", ${size}};
}
")
