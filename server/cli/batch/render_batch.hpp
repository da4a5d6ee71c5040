#pragma once

#include <functional>
#include <string>
#include <vector>

#include "renderer/engine.hpp"
#include "server/base/shard.hpp"
#include "server/context/worker_context.hpp"
#include "server/rows/row_options.hpp"

namespace offstage::server {

// Where a render's files go, as soon as each is made.
struct RenderSink {
  std::function<void(std::string path, std::string bytes)> write;
  std::function<void(const renderer::RenderResult& soFar)> afterFrame =
      [](const renderer::RenderResult&) {};
};

// The renders that one `offstage render` makes.
class RenderBatch {
 public:
  virtual ~RenderBatch() = default;

  virtual size_t size() const = 0;
  // "document" or "row", for messages.
  virtual std::string_view noun() const = 0;
  // What an error or a warning is about.
  virtual std::string nameOf(size_t index) const = 0;
  // The indices of the renders that `shard` makes, rising.
  virtual std::vector<size_t> shareOf(const Shard& shard) const = 0;
  // The images go to the sink, and are not in the result.
  virtual renderer::RenderResult render(size_t index, WorkerContext& context,
                                        const RenderSink& sink) const = 0;
};

struct RenderInputs {
  std::vector<std::string> documents;
  std::string data;              // A file of rows, or empty.
  protocol::ParamValues params;  // From --param.
  std::string output;
  RowOptions rows;
};

}  // namespace offstage::server
