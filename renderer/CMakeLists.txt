offstage_add_subfolders()
offstage_library(renderer USES assets gl image layout mesh path queue reuse svg text
  PACKAGES libqrencode)
