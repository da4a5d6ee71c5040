offstage_test(svg_test USES rendering PACKAGES freetype2 harfbuzz icu-uc)
