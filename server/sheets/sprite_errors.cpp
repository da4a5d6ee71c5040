#include "server/sheets/sprite_errors.hpp"

#include "protocol/json/json.hpp"

namespace offstage::server {
namespace {

// A template points at its own "params" for a name that it lacks, but it was the job that gave it.
void pointAtGivenParam(const protocol::SpriteSource& source, Error& error) {
  if (error.code != ErrorCode::UnknownKey) return;
  for (const protocol::Json* object : source.params) {
    for (const protocol::Json& member : object->items()) {
      std::string declared = "/params";
      protocol::appendToPointer(declared, member.key());
      if (error.pointer == declared) error.pointer = member.pointer();
    }
  }
}

// Makes `pointer` lead into the job, and returns the words that say where it led before.
std::string redirectIntoJob(const protocol::SpriteSource& source, std::string& pointer) {
  const std::string entry = placeOf(source).pointer();
  std::string context = "sprite " + quote(source.name);
  if (pointer.starts_with(entry + '/')) return context;
  if (source.document && source.document->kind() == protocol::Json::Kind::String) {
    context += ", in " + quote(source.document->string());
  }
  if (source.document && !pointer.empty()) context += " at " + pointer;
  // A turntable hands its environment on to the document that it makes.
  if (source.turntable && pointer.starts_with("/environment")) {
    pointer.insert(0, entry + "/turntable");
  } else {
    pointer = entry.empty() ? "" : entry + (source.document ? "/document" : "/src");
  }
  return context;
}

}  // namespace

Place placeOf(const protocol::SpriteSource& source) {
  return source.json ? Place(*source.json) : Place();
}

void attributeToSprite(const protocol::SpriteSource& source, Error& error) {
  // The job itself was JSON, so this is a file that it names.
  if (error.code == ErrorCode::InvalidJson) error.code = ErrorCode::InvalidAsset;
  pointAtGivenParam(source, error);
  error.addContext(redirectIntoJob(source, error.pointer));
}

void attributeToSprite(const protocol::SpriteSource& source, Warning& warning) {
  warning.detail.insert(0, redirectIntoJob(source, warning.pointer) + ": ");
}

}  // namespace offstage::server
