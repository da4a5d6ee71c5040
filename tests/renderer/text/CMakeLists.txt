offstage_test(text_test USES text PACKAGES freetype2 harfbuzz icu-uc libbrotlienc)
offstage_add_subfolders()
