# CPack runs this. It makes the package depend on those that hold the libraries of load_lazily.

foreach(library IN LISTS CPACK_LAZY_LIBRARIES)
  # By its name alone: dpkg may know it under /lib or /usr/lib.
  file(REAL_PATH ${library} file)
  cmake_path(GET file FILENAME name)
  execute_process(COMMAND dpkg-query --search */${name} OUTPUT_VARIABLE owners COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCH "^[^ ,]+[^ ,:]" owner "${owners}")
  execute_process(COMMAND dpkg-query --show [[--showformat=${Package} (>= ${source:Upstream-Version})]] ${owner}
                  OUTPUT_VARIABLE dependency COMMAND_ERROR_IS_FATAL ANY)
  string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", ${dependency}")
endforeach()
