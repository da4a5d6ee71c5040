offstage_test(glyph_pictures_test USES rendering PACKAGES libbrotlienc)
target_sources(glyph_pictures_test PRIVATE ../box_font.cpp)
