offstage_library(analysis USES image svg)
