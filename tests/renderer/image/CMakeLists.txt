offstage_test(image_test USES image PACKAGES lcms2 libjpeg libpng zlib)
