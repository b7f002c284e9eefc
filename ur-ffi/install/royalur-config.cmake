# The targets royalur::royalur and royalur::static. `make install` puts the _royalur_ settings above this line.
# The prefix is given from the libraries' folder where it can be, so that an installation may be moved.
get_filename_component(_royalur_lib "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
get_filename_component(_royalur_lib "${_royalur_lib}/../.." ABSOLUTE)
get_filename_component(_royalur_prefix "${_royalur_prefix}" ABSOLUTE BASE_DIR "${_royalur_lib}")

if(NOT TARGET royalur::royalur)
  add_library(royalur::royalur SHARED IMPORTED)
  if(_royalur_import)
    set_target_properties(royalur::royalur PROPERTIES
      IMPORTED_LOCATION "${_royalur_prefix}/bin/${_royalur_shared}"
      IMPORTED_IMPLIB "${_royalur_lib}/${_royalur_import}")
  else()
    set_target_properties(royalur::royalur PROPERTIES
      IMPORTED_LOCATION "${_royalur_lib}/${_royalur_shared}"
      IMPORTED_SONAME "${_royalur_soname}")
  endif()

  add_library(royalur::static STATIC IMPORTED)
  set_target_properties(royalur::static PROPERTIES
    IMPORTED_LOCATION "${_royalur_lib}/${_royalur_static}"
    INTERFACE_LINK_LIBRARIES "${_royalur_system_libraries}")

  set_target_properties(royalur::royalur royalur::static PROPERTIES
    INTERFACE_INCLUDE_DIRECTORIES "${_royalur_prefix}/include")
endif()

foreach(_royalur_setting lib prefix shared soname import static system_libraries)
  unset(_royalur_${_royalur_setting})
endforeach()
