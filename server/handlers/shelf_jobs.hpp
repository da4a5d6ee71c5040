#pragma once

#include "server/handlers/job.hpp"
#include "server/store/store.hpp"

namespace offstage::server {

// What the routes of both shelves do with the job's name.
Reply putOnShelf(const Job& job, const Store& store, Shelf shelf);
std::string readFromShelf(const Job& job, const Store& store, Shelf shelf);
Reply deleteFromShelf(const Job& job, const Store& store, Shelf shelf);
Reply listShelf(const Job& job, const Store& store, Shelf shelf);

Reply putAsset(const Job& job, const Store& store);
Reply getAsset(const Job& job, const Store& store);

}  // namespace offstage::server
