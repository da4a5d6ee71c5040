#include "renderer/mesh/read/model_library.hpp"

#include <optional>

#include "protocol/base/blame.hpp"
#include "renderer/mesh/pose/reach.hpp"
#include "renderer/mesh/read/gltf_scene.hpp"
#include "renderer/support/lasting_cache.hpp"

namespace offstage::renderer {
namespace {

constexpr size_t kNamesBudget = 8 << 20;
constexpr size_t kReachBudget = 8 << 20;
constexpr std::string_view kFramingClip = "framing a clip";
constexpr size_t kModelBudgetBetweenRenders = 128 << 20;

// The files that a model needs beside it. Its own bytes decide which they are.
struct NamesBeside {
  size_t byteSize() const {
    size_t bytes = 0;
    for (const std::string& name : names) bytes += sizeof(std::string) + name.size();
    return bytes;
  }

  std::set<std::string> names;
};

struct ModelAndWork {
  size_t byteSize() const { return model->byteSize(); }

  std::shared_ptr<const Model> model;
  double work = 0;
};

struct ReachAndWork {
  size_t byteSize() const { return std::span(*reach).size_bytes(); }

  std::shared_ptr<const ModelReach> reach;
  double work = 0;
};

// One lookup of a model. It reads the file at most once, and only if a cache lacks something.
class ModelRequest {
 public:
  ModelRequest(std::string_view src, const Asset& asset, AssetLoader& assets, const Limits& limits,
               ModelDetail detail, bool rigged)
      : src_(src),
        asset_(asset),
        assets_(assets),
        limits_(limits),
        detail_(detail),
        rigged_(rigged) {}

  const ModelAndWork& read() {
    if (read_) return *read_;
    ModelBudget budget(limits_);
    GltfFile file(
        asset_.bytes, limits_, budget,
        [&](const std::string& name) {
          beside_.names.insert(name);
          return assets_.loadBeside(src_, name);
        },
        detail_);
    auto model = std::make_shared<const Model>(readGltfScene(file, rigged_));
    return read_.emplace(ModelAndWork{std::move(model), budget.work()});
  }

  NamesBeside readNames() {
    read();
    return beside_;
  }

  Digest ownKey() const { return digestOf(asset_.digest, detail_, rigged_); }

  // A digest of the content of the model and of every file that it needs.
  Digest key(const NamesBeside& beside) {
    Digest digest = ownKey();
    for (const std::string& name : beside.names) assets_.expectBeside(src_, name);
    try {
      for (const std::string& name : beside.names) {
        digest = digestOf(digest, assets_.loadBeside(src_, name)->digest);
      }
    } catch (const Error&) {
      read();  // Gives the same error as with nothing cached.
      throw;
    }
    return digest;
  }

 private:
  std::string_view src_;
  const Asset& asset_;
  AssetLoader& assets_;
  const Limits& limits_;
  ModelDetail detail_;
  bool rigged_;
  NamesBeside beside_;
  std::optional<ModelAndWork> read_;
};

// A render asks for a model in every frame, even one too large to keep after it. The margin is for
// the cache's own entry.
LruCache<ModelAndWork> cacheForOneRender(const Limits& limits) {
  return LruCache<ModelAndWork>(limits.maxTextureBytes + kModelBudgetBetweenRenders);
}

}  // namespace

struct ModelLibrary::State {
  Limits limits;
  CacheBudget budget;
  LastingCache<NamesBeside> names{budget, kNamesBudget};
  LastingCache<ModelAndWork> betweenRenders{budget, kModelBudgetBetweenRenders};
  LruCache<ModelAndWork> inThisRender = cacheForOneRender(limits);
  LastingCache<ReachAndWork> reaches{budget, kReachBudget};
  // A render is charged once for each of these, so they are all kept until it ends.
  std::unordered_map<Digest, ReachAndWork, Digest::Hash> reachesInThisRender;
  size_t reachBytes = 0;
};

ModelLibrary::ModelLibrary(const Limits& limits, const CacheBudget& budget)
    : state_(new State{limits, budget}) {}

ModelLibrary::~ModelLibrary() = default;

std::shared_ptr<const Model> ModelLibrary::load(std::string_view src, AssetLoader& assets,
                                                WorkMeter& work, ModelDetail detail) {
  return find(src, assets, work, detail, false).model;
}

RiggedModel ModelLibrary::loadRigged(std::string_view src, AssetLoader& assets, WorkMeter& work,
                                     ModelDetail detail) {
  return find(src, assets, work, detail, true);
}

RiggedModel ModelLibrary::find(std::string_view src, AssetLoader& assets, WorkMeter& work,
                               ModelDetail detail, bool rigged) {
  const Asset& asset = *assets.load(src);
  ModelRequest request(src, asset, assets, state_->limits, detail, rigged);
  const auto search = [&] {
    const auto names = state_->names.get(request.ownKey(), [&] { return request.readNames(); });
    const Digest key = request.key(*names);
    const auto fetch = [&] {
      return *state_->betweenRenders.get(key, [&] { return request.read(); });
    };
    const auto cached = state_->inThisRender.get(key, fetch);
    work.chargeOnce(key, cached->work, kReadingModel);
    return RiggedModel{cached->model, key, asset.name};
  };
  return inContext([&] { return "model " + quote(asset.name); }, search);
}

std::shared_ptr<const ModelReach> ModelLibrary::findReach(const RiggedModel& rigged,
                                                          const std::vector<uint8_t>& hidden,
                                                          int clip, WorkMeter& work) {
  const Digest key = digestOf(rigged.key, clip, digestOfVector(hidden));
  ReachAndWork& known = state_->reachesInThisRender[key];
  const auto sweep = [&] {
    ModelBudget budget(state_->limits, kFramingClip);
    const Model& model = *rigged.model;
    auto reach =
        std::make_shared<const ModelReach>(reachOf(model, hidden, model.rig->clips[clip], budget));
    return ReachAndWork{std::move(reach), budget.work()};
  };
  if (!known.reach) {
    known = *state_->reaches.get(key, sweep);
    state_->reachBytes += known.byteSize();
    ModelBudget(state_->limits).expectRoom(static_cast<double>(state_->reachBytes));
  }
  work.chargeOnce(key, known.work, kFramingClip);
  return known.reach;
}

const Limits& ModelLibrary::limits() const { return state_->limits; }

void ModelLibrary::endRender() {
  state_->inThisRender = cacheForOneRender(state_->limits);
  state_->reachesInThisRender.clear();
  state_->reachBytes = 0;
}

}  // namespace offstage::renderer
