offstage_library(rows USES server_base PACKAGES icu-uc)
