if(NOT TARGET renderer)
  return()
endif()
offstage_test(server_test USES cli harness)
