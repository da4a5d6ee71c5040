offstage_test(text_test USES text PACKAGES freetype2 harfbuzz libbrotlienc)
offstage_add_subfolders()
