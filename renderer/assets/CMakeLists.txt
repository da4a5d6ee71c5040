offstage_library(assets USES image support)
