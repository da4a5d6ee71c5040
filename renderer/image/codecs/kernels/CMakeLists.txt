# It and `image` call each other. It is a unit of its own because Highway compiles it several times.
offstage_library(encoder_kernels USES image)
offstage_open_package(encoder_kernels libhwy)
