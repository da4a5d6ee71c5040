#include "server/base/wording.hpp"

#include <algorithm>
#include <new>

#include "protocol/base/assert.hpp"
#include "server/base/limit_settings.hpp"

namespace offstage::server {
namespace {

std::string flagOfLimit(Limit limit) {
  if (limit == Limit::SheetSide) return "--max-size";  // An option of a sheet, not a setting.
  const auto* setting = std::ranges::find(kLimitSettings, limit, &LimitSetting::limit);
  OFFSTAGE_ASSERT(setting != kLimitSettings.end());
  return setting->flag;
}

std::string wordsOfAdvice(Advice advice) {
  switch (advice) {
    case Advice::SeparateFrames:  // The format's extension follows.
      return "response=zip, response=json, -o FOLDER/ or -o frame-%04d";
    case Advice::SeparateWidths:
      return "response=zip, response=json or -o FOLDER/";
    case Advice::AllowShaders:
      return "--allow-shaders";
    case Advice::CpuDevice:
      break;
  }
  return "--device cpu";
}

}  // namespace

std::string detailOf(const Error& error) { return messageOf(error, {flagOfLimit, wordsOfAdvice}); }

Error currentError() {
  try {
    throw;
  } catch (const Error& error) {
    return error;
  } catch (const std::bad_alloc&) {
    return {ErrorCode::Internal, "the machine is out of memory"};
  } catch (const std::exception& unexpected) {
    return {ErrorCode::Internal, unexpected.what()};
  }
}

}  // namespace offstage::server
