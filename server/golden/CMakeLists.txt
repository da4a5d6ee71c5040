offstage_library(golden USES diff workers PACKAGES pugixml)
offstage_embed(golden report/report.html report/report.css report/report.js)
