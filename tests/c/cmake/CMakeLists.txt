# A user's project, which builds one program with each of the installed libraries.
cmake_minimum_required(VERSION 3.21)
project(uses_royalur C)
set(CMAKE_C_STANDARD 99)
enable_testing()

foreach(unmet 999 0.0.1...<0.1 "0.0.1;EXACT")
  find_package(royalur ${unmet} CONFIG QUIET)
  if(royalur_FOUND)
    message(FATAL_ERROR "royalur ${royalur_VERSION} was taken for ${unmet}")
  endif()
endforeach()
find_package(royalur 0.1 CONFIG REQUIRED)
find_package(royalur CONFIG REQUIRED)

foreach(library royalur static)
  add_executable(with_${library} ../same_everywhere.c)
  target_link_libraries(with_${library} PRIVATE royalur::${library})
  add_test(NAME with_${library} COMMAND with_${library})
endforeach()

if(WIN32)
  add_custom_command(TARGET with_royalur POST_BUILD
    COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_RUNTIME_DLLS:with_royalur> $<TARGET_FILE_DIR:with_royalur>)
endif()
