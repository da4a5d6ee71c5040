#pragma once

#include "server/jobs/job.hpp"
#include "server/store/store.hpp"

namespace offstage {

// The routes under /v1/assets.
Reply putAsset(const Job& job, const Store& store);
Reply getAsset(const Job& job, const Store& store);
Reply deleteAsset(const Job& job, const Store& store);
Reply listAssets(const Job& job, const Store& store);

}  // namespace offstage
