#pragma once

// Tests speak of every layer, so they leave its namespace out.
namespace offstage {

namespace protocol {}
namespace renderer {}
namespace server {}

using namespace protocol;
using namespace renderer;
using namespace server;

}  // namespace offstage
