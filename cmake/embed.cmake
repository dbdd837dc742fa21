# Compiles a file into the program, as `extern const std::string_view browser_agent::embedded::NAME`.
#
#   embed_file(TARGET NAME FILE)         its bytes
#   embed_bundle(TARGET NAME ENTRY)      an ES module or a style sheet, with all that it imports
#   embed_expression(TARGET NAME ENTRY)  the same for a module, as one expression whose value is its default export

if(NOT CMAKE_SCRIPT_MODE_FILE)
  find_program(ESBUILD esbuild REQUIRED)

  function(embed kind target name file)
    set(stem ${PROJECT_BINARY_DIR}/embedded/${name})
    add_custom_command(
      OUTPUT ${stem}.cpp
      COMMAND ${CMAKE_COMMAND} -DKIND=${kind} -DNAME=${name} -DSTEM=${stem} -DFILE=${CMAKE_CURRENT_SOURCE_DIR}/${file}
              -DESBUILD=${ESBUILD} -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      DEPENDS ${file} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      DEPFILE ${stem}.d
      WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
      VERBATIM)
    # In the target itself, the command would wait for all the rooms below to be built, and the target's files with it.
    if(NOT TARGET ${target}_embedded)
      add_library(${target}_embedded STATIC)
      set_target_properties(${target}_embedded PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
      target_link_libraries(${target} PRIVATE ${target}_embedded)
    endif()
    target_sources(${target}_embedded PRIVATE ${stem}.cpp)
  endfunction()

  function(embed_file)
    embed(file ${ARGN})
  endfunction()

  function(embed_bundle)
    embed(bundle ${ARGN})
  endfunction()

  function(embed_expression)
    embed(expression ${ARGN})
  endfunction()

  return()
endif()

# Sets `bytes` and `inputs`. Further arguments go to esbuild.
# esbuild escapes "</script", so a bundle can stand inside HTML.
# Modules are strict, and a bundle of them is a plain script, which has to say so.
function(bundle entry before after)
  cmake_path(GET entry EXTENSION LAST_ONLY extension)
  execute_process(COMMAND ${ESBUILD} ${entry} --bundle --target=esnext --minify-whitespace --log-level=warning
                          --outfile=${STEM}${extension} --metafile=${STEM}.json
                          "--banner:js=${before}\"use strict\";" "--footer:js=${after}" ${ARGN}
                  COMMAND_ERROR_IS_FATAL ANY)
  file(READ ${STEM}${extension} bytes HEX)

  file(READ ${STEM}.json metafile)
  string(JSON count LENGTH "${metafile}" inputs)
  math(EXPR last "${count} - 1")
  foreach(index RANGE ${last})
    string(JSON input MEMBER "${metafile}" inputs ${index})
    cmake_path(ABSOLUTE_PATH input NORMALIZE)
    list(APPEND inputs ${input})
  endforeach()
  # This script writes that entry itself.
  list(FILTER inputs EXCLUDE REGEX "\\.entry\\.js$")
  set(bytes ${bytes} PARENT_SCOPE)
  set(inputs ${inputs} PARENT_SCOPE)
endfunction()

if(KIND STREQUAL expression)
  # The value goes through a parameter. A global would be there for the page to see, or to shadow with an element's id.
  file(WRITE ${STEM}.entry.js "import value from \"${FILE}\";\ndefaultExport = value;\n")
  # The browser parses such a script anew for each document, in a time that follows its length.
  bundle(${STEM}.entry.js "((defaultExport)=>{" "return defaultExport})()" --minify)
elseif(KIND STREQUAL bundle)
  bundle(${FILE} "" "")
else()
  file(READ ${FILE} bytes HEX)
  set(inputs ${FILE})
endif()

set(rule ${STEM}.cpp: ${inputs})
list(TRANSFORM rule REPLACE " " "\\\\ ")
list(JOIN rule " " rule)
file(WRITE ${STEM}.d "${rule}\n")

string(LENGTH "${bytes}" digits)
math(EXPR size "${digits} / 2")
string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
file(WRITE ${STEM}.cpp "#include <string_view>
#pragma GCC diagnostic ignored \"-Woverlength-strings\"
namespace browser_agent::embedded {
extern const std::string_view ${NAME};
const std::string_view ${NAME}{\"${bytes}\", ${size}};
}
")
