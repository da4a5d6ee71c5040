add_library(mock_driver MODULE mock_driver.cpp)
offstage_set_flags(mock_driver)
offstage_link_packages(mock_driver egl)
target_include_directories(mock_driver SYSTEM PRIVATE
  $<TARGET_PROPERTY:glad,INTERFACE_INCLUDE_DIRECTORIES>)
target_compile_definitions(mock_driver PRIVATE EGL_NO_X11)
target_link_libraries(mock_driver PRIVATE ${CMAKE_DL_LIBS})
add_dependencies(mock_driver glad)
if(OFFSTAGE_SANITIZE)
  # ASan's symbolizer inherits LD_PRELOAD, and cannot load a library that needs ASan.
  target_compile_options(mock_driver PRIVATE -fno-sanitize=all)
  target_link_options(mock_driver PRIVATE -fno-sanitize=all)
  target_sources(mock_driver PRIVATE keep_libraries.cpp)
endif()
