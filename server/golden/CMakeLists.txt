offstage_library(golden USES diff workers PACKAGES pugixml)
offstage_bundle(report/main.js report.js)
offstage_bundle(report/report.css report.css)
offstage_embed(golden report/report.html
  ${CMAKE_CURRENT_BINARY_DIR}/report.css ${CMAKE_CURRENT_BINARY_DIR}/report.js)
