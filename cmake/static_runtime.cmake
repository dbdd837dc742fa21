# Loading libstdc++ as a shared library takes a millisecond, which is an eighth of a `tab snapshot`.

option(STATIC_RUNTIME "Link the C++ runtime into a release build, where the system has it as an archive" ON)

function(link_runtime_statically target)
  check_linker_flag(CXX "-static-libstdc++;-static-libgcc" HAVE_STATIC_RUNTIME)
  # libfmt.so would load it all the same. fmt_runtime.cpp stands in for that, in the versions whose parts it names.
  if(STATIC_RUNTIME AND HAVE_STATIC_RUNTIME AND CMAKE_BUILD_TYPE STREQUAL Release AND fmt_VERSION VERSION_LESS 11)
    target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/cmake/fmt_runtime.cpp)
    target_link_options(${target} PRIVATE -static-libstdc++ -static-libgcc LINKER:--as-needed)
  endif()
endfunction()
