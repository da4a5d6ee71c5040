# It and `image` call each other. It is a unit of its own only so that each compiles sooner.
offstage_library(heif USES image)
offstage_open_package(heif dav1d)
offstage_open_package(heif libde265)
target_compile_options(heif PRIVATE $<$<CONFIG:Release>:-O3>)
