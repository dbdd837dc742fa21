# The program parses what pages and models send, with passwords in its memory. Debian's compilers add none of these.

add_compile_options(-fstack-protector-strong)
# Apple's compiler probes the stack by itself, and its linker makes the tables read-only.
if(NOT APPLE)
  add_compile_options(-fstack-clash-protection)
  add_link_options(LINKER:-z,relro,-z,now)
endif()

# The C library's checks need an optimised build. Some systems define the macro already, with another value.
add_compile_options("$<$<CONFIG:Release>:SHELL:-U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=2>")
