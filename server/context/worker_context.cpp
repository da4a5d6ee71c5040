#include "server/context/worker_context.hpp"

#include <utility>

#include "server/remote/own_supplier.hpp"
#include "server/remote/supplied_store.hpp"

namespace offstage::server {

WorkerContext::WorkerContext(const renderer::DeviceChoice& device, const Limits& renderLimits,
                             AssetSettings sources, std::unique_ptr<Supplier> front)
    : limits(renderLimits),
      assets(std::move(sources)),
      store(withTemplates(assets.templates, front && storeIsRemote ? suppliedStore(*front)
                                                                   : openStore(assets.store))),
      supplier(front ? std::move(front) : ownSupplier(assets, limits.maxBody, store)),
      engine(device, renderLimits) {}

}  // namespace offstage::server
