# find_package(Hawser) gives the shared libraries Hawser::hawser, Hawser::world and Hawser::client,
# and the static ones Hawser::hawser_static, Hawser::world_static and Hawser::client_static.

# Paths start from this file, so an installed tree may be moved.
function(_hawser_import target file needs)
  get_filename_component(here "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
  get_filename_component(libraries "${here}/../.." ABSOLUTE)
  get_filename_component(headers "${libraries}/@LIBDIR_TO_INCLUDE@" ABSOLUTE)
  if(TARGET Hawser::${target})
    return()
  endif()
  add_library(Hawser::${target} SHARED IMPORTED)
  set_target_properties(Hawser::${target} PROPERTIES
    IMPORTED_LOCATION "${libraries}/lib${file}.so.@VERSION@"
    IMPORTED_SONAME "lib${file}.so.@ABI@"
    INTERFACE_INCLUDE_DIRECTORIES "${headers}"
    INTERFACE_LINK_LIBRARIES m)
  add_library(Hawser::${target}_static STATIC IMPORTED)
  set_target_properties(Hawser::${target}_static PROPERTIES
    IMPORTED_LOCATION "${libraries}/lib${file}.a"
    INTERFACE_INCLUDE_DIRECTORIES "${headers}"
    INTERFACE_LINK_LIBRARIES "${needs}")
endfunction()

