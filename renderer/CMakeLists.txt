offstage_add_subfolders()
offstage_library(renderer USES analysis assets environment footprints gl image layout mesh particles
  path queue reuse shader simd svg text tilemap
  PACKAGES libqrencode)
