#include "protocol/templates/expansion.hpp"

#include "protocol/templates/expander.hpp"

namespace offstage::protocol {

Expansion::Expansion(const Json& written, const ParamValues& values, const Limits& limits)
    : declared_(readParams(written.find("params"))),
      arguments_(declared_, values, limits),
      root_(&written) {
  if (!declared_.json) return;
  JsonBuilder scratch;
  DryRun everyBranch;
  Expander(scratch, limits, &everyBranch).expandDocument(written, {&declared_});
  expanded_ =
      Expander(builder_, limits).expandDocument(written, {&declared_, &arguments_.object()});
  root_ = &expanded_;
}

}  // namespace offstage::protocol
