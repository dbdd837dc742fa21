# With CMAKE_UNITY_BUILD, the files of a unit are compiled as one. Most of the compiler's time goes into the templates
# of the standard library, JSON and fmt, and it then makes each of those once for a unit and not once for each file.
#
#   compile_in_units(TARGET)       all its files are one unit
#   split_off_unit(NAME PATTERN…)  but these are another, which shortens a rebuild and keeps more cores busy
#
# A file with flags of its own is in no unit. .ci/private_names checks that the files' own functions do not meet.

function(compile_in_units target)
  get_target_property(sources ${target} SOURCES)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${target})
endfunction()

function(split_off_unit name)
  file(GLOB_RECURSE sources ${ARGN})
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${name})
endfunction()
