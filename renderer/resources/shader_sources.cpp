#include "renderer/resources/shader_sources.hpp"

#include <fmt/core.h>

#include "protocol/model/document.hpp"
#include "renderer/image/input/decode.hpp"
#include "renderer/image/ops/alpha.hpp"
#include "renderer/record/recorder.hpp"
#include "renderer/resources/images/image_sources.hpp"
#include "renderer/resources/uniform_values.hpp"

namespace offstage::renderer {
namespace {

// In WorkMeter units, from timings on llvmpipe.
constexpr double kShaderCompileWork = 1e7;
constexpr double kCompileWorkPerToken = 10'000;
constexpr double kWorkPerCodeByte = 200;
constexpr double kWorkPerUniformNumber = 50;
constexpr double kChannelWorkPerPixel = 4;

StraightImage fromBottomRow(StraightImage image) {
  for (int y = 0; y < image.height / 2; ++y) {
    std::swap_ranges(image.row(y), image.row(y + 1), image.row(image.height - 1 - y));
  }
  return image;
}

}  // namespace

struct ShaderLibrary::Caches {
  explicit Caches(const CacheBudget& budget) : code(budget, 8 << 20), channels(budget, 32 << 20) {}

  LastingCache<ShaderCode> code;
  LastingCache<StraightImage> channels;
};

ShaderLibrary::ShaderLibrary(const Limits& ceilings, const CacheBudget& budget)
    : limits(ceilings), caches(std::make_unique<Caches>(budget)) {}

ShaderLibrary::~ShaderLibrary() = default;

std::shared_ptr<const ShaderCode> ShaderSources::codeOf(std::string_view source) {
  const Digest key = digestOf("shader code", digestOfBytes(source));
  std::shared_ptr<const ShaderCode>& code = code_[key];
  if (code) return code;
  code = library_.caches->code.get(key, [&] { return prepareShader(source); });
  work_.chargeOnce(key,
                   kShaderCompileWork + kCompileWorkPerToken * code->inlinedTokens +
                       kWorkPerCodeByte * static_cast<double>(code->byteSize()),
                   "compiling shaders");
  return code;
}

ShaderChannel ShaderSources::channelOf(const protocol::Channel& channel) {
  const SourceImage& image = images_.find(channel.src);
  const PixelSize size = image.bitmapSize();
  const Limits& limits = library_.limits;
  if (std::max(size.width, size.height) > limits.maxSide) {
    throw limitError(Limit::Side,
                     fmt::format("the channel has {}x{} pixels; the limit is {} a side "
                                 "(<limit>)",
                                 size.width, size.height, limits.maxSide));
  }
  const Rect whole = toRect(image.size);
  const Digest key = digestOf("channel", image.digest);
  std::shared_ptr<const StraightImage>& pixels = channels_[key];
  if (!pixels) {
    checkTextureBytes(channelBytes_ += 4 * size.area(), limits);
    work_.chargeOnce(key, image.workToResample(whole, size), "making channels");
    work_.charge(kChannelWorkPerPixel * static_cast<double>(size.area()), "making channels");
    pixels = library_.caches->channels.get(key, [&] {
      const bool isFile = !image.vectorWork && !channel.src.starts_with(protocol::kTextureScheme);
      if (!isFile) return fromBottomRow(unpremultiply(image.resample(whole, size)));
      // A file may hold data such as noise, whose colours premultiplying would lose.
      const Asset& file = *images_.assets().load(channel.src);
      const ImagePart part{.makesUpEnd = image.lacksLastBytes};
      return fromBottomRow(
          namingAsset(file, [&] { return decodeImage(file.bytes, limits, part); }));
    });
  }
  return {pixels, image.digest, image.subject(), channel.sampling == protocol::Sampling::Nearest,
          channel.repeat};
}

void ShaderSources::startFrame(double time, double framesPerSecond) {
  time_ = time;
  framesPerSecond_ = framesPerSecond;
  channels_.clear();
  channelBytes_ = 0;
}

// What is not given is 0, and never what the program was given last.
void ShaderSources::setUniforms(const protocol::Shader& shader, ShaderPass& pass) {
  for (const DeclaredUniform& declared : pass.code->uniforms) {
    work_.charge(kWorkPerUniformNumber * declared.numbers(), "setting uniforms");
    pass.uniforms.emplace_back(declared.hasDefault ? 0 : declared.numbers());
  }
  setUniform(pass, "iTime", {time_});
  setUniform(pass, "iGlobalTime", {time_});
  setUniform(pass, "iTimeDelta", {1 / framesPerSecond_});
  setUniform(pass, "iFrameRate", {framesPerSecond_});
  setUniform(pass, "iFrame",
             {std::clamp(std::round(time_ * framesPerSecond_), -kLargestNumber, kLargestNumber)});
  setGivenUniforms(shader.uniforms, pass);
}

ShaderPass ShaderSources::passOf(const protocol::Shader& shader) {
  if (!library_.allowed) {
    Error error = errorWithAdvice(ErrorCode::ShaderForbidden, Advice::AllowShaders,
                                  "This server runs no custom shader; start it with <advice>");
    error.pointer = shader.place.pointer();
    throw Error(error);
  }
  // How long its loops run is not known until they have.
  work_.expectUnknownWork();
  ShaderPass pass{.place = shader.place.member(shader.code ? "code" : "src"),
                  .opaque = shader.opaque};
  std::string_view source = shader.code.value_or("");
  if (!shader.code) {
    const AssetPtr file = blame(pass.place, [&] { return images_.assets().load(shader.src); });
    pass.fileName = file->name;
    source = file->bytes;
  }
  pass.code = blameShader(pass, [&] {
    work_.charge(static_cast<double>(source.size()) / 20, "reading shaders");
    return codeOf(source);
  });
  setUniforms(shader, pass);
  for (size_t i = 0; i < shader.channels.size(); ++i) {
    const std::optional<protocol::Channel>& channel = shader.channels[i];
    if (channel) pass.channels[i] = blame(channel->place, [&] { return channelOf(*channel); });
  }
  return pass;
}

}  // namespace offstage::renderer
