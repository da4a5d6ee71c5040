offstage_test(image_test USES image
  PACKAGES lcms2 libjpeg libgif libpng libwebp libwebpdemux libwebpmux zlib)
