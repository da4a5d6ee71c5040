offstage_library(fetch USES protocol ${CMAKE_DL_LIBS})
# Only the header: libcurl.cpp opens the library.
pkg_check_modules(libcurl REQUIRED QUIET libcurl)
target_include_directories(fetch SYSTEM PRIVATE ${libcurl_INCLUDE_DIRS})
