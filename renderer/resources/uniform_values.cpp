#include "renderer/resources/uniform_values.hpp"

#include <fmt/core.h>

#include <map>

#include "protocol/base/spelling.hpp"
#include "renderer/shader/shadertoy_inputs.hpp"

namespace offstage::renderer {
namespace {

using Scalar = GlslType::Scalar;

bool takesColors(const GlslType& type) {
  return type.scalar == Scalar::Float && type.columns == 1 && type.rows >= 3;
}

bool takesOneValue(const DeclaredUniform& declared) {
  return declared.numbers() == 1 && !declared.length;
}

std::string formsOf(const DeclaredUniform& declared) {
  const std::string_view kind = std::array{"number", "whole number", "whole number",
                                           "boolean"}[static_cast<size_t>(declared.type.scalar)];
  std::string forms = takesOneValue(declared)
                          ? fmt::format("a {}", kind)
                          : fmt::format("an array of {} {}s", declared.numbers(), kind);
  if (declared.type.scalar == Scalar::Uint) forms += " from 0 up";
  if (!takesColors(declared.type)) return forms;
  return forms +
         (declared.length ? fmt::format(" or {} colours", *declared.length) : " or a colour");
}

class UniformConverter {
 public:
  UniformConverter(const protocol::Uniform& given, const DeclaredUniform& declared)
      : given_(given), declared_(declared), type_(declared.type) {}

  std::vector<double> numbers() {
    for (const protocol::Uniform::Item& item : given_.items) {
      std::visit([this](const auto& value) { add(value); }, item);
    }
    if (given_.isArray && takesOneValue(declared_)) fail(ErrorCode::WrongType, "an array");
    if (std::ssize(numbers_) != declared_.numbers()) {
      if (given_.isArray) fail(ErrorCode::InvalidValue, fmt::format("{}", numbers_.size()));
      fail(ErrorCode::WrongType, "a single value");
    }
    for (const int length : given_.innerLengths) {
      if (length == type_.rows || length == type_.numbers()) continue;
      fail(ErrorCode::InvalidValue, fmt::format("an inner array of {}", length));
    }
    return std::move(numbers_);
  }

 private:
  [[noreturn]] void fail(ErrorCode code, std::string_view got) const {
    throw Error(code,
                fmt::format("The uniform {} is declared as {}{}, which takes {}; got {}",
                            quote(given_.name), declared_.typeName,
                            declared_.length ? fmt::format("[{}]", *declared_.length) : "",
                            formsOf(declared_), got),
                given_.place.pointer());
  }

  void add(double number) {
    if (type_.scalar == Scalar::Bool) fail(ErrorCode::WrongType, fmt::format("{}", number));
    if (type_.scalar == Scalar::Float) return numbers_.push_back(number);
    const double whole =
        std::max(std::round(number), type_.scalar == Scalar::Uint ? 0 : -kLargestNumber);
    if (whole != number && !given_.interpolated) {
      fail(ErrorCode::InvalidValue, fmt::format("{}", number));
    }
    numbers_.push_back(whole);
  }

  void add(bool truth) {
    if (type_.scalar != Scalar::Bool) fail(ErrorCode::WrongType, truth ? "true" : "false");
    numbers_.push_back(truth ? 1 : 0);
  }

  void add(const Color& color) {
    if (!takesColors(type_) || numbers_.size() % type_.rows != 0) {
      fail(ErrorCode::WrongType, "a colour");
    }
    const std::array parts{color.r, color.g, color.b, color.a};
    numbers_.insert(numbers_.end(), parts.begin(), parts.begin() + type_.rows);
  }

  const protocol::Uniform& given_;
  const DeclaredUniform& declared_;
  const GlslType& type_;
  std::vector<double> numbers_;
};

bool isResolutionUniform(std::string_view name) {
  return name == "iResolution" || name == "iChannelResolution";
}

[[noreturn]] void failUnknownUniform(const protocol::Uniform& given, const ShaderCode& code) {
  constexpr size_t kMostListed = 30;
  std::vector<std::string_view> names;
  for (const DeclaredUniform& declared : code.uniforms) {
    if (!isResolutionUniform(declared.name)) names.push_back(declared.name);
  }
  std::string detail = fmt::format("The shader declares no uniform {}{}", quote(given.name),
                                   didYouMean(nearestName(given.name, names)));
  if (isResolutionUniform(given.name)) {
    detail = fmt::format("The uniform {} follows from the box and the channels, and cannot be set",
                         quote(given.name));
  } else if (given.name.starts_with("iChannel")) {
    detail += R"(; an image goes in "channels")";
  } else if (!names.empty() && names.size() <= kMostListed) {
    detail += "; it has " + listNames(names);
  }
  throw Error(ErrorCode::UnknownKey, detail, given.place.pointer());
}

}  // namespace

void setGivenUniforms(const std::vector<protocol::Uniform>& given, ShaderPass& pass) {
  const std::vector<DeclaredUniform>& declared = pass.code->uniforms;
  std::map<std::string_view, size_t> indexOf;
  for (size_t i = 0; i < declared.size(); ++i) indexOf[declared[i].name] = i;
  for (const protocol::Uniform& uniform : given) {
    const auto found = indexOf.find(uniform.name);
    if (found == indexOf.end() && isShadertoyUniform(uniform.name) &&
        !isResolutionUniform(uniform.name)) {
      continue;  // Every shader has it, and this one does not use it.
    }
    if (found == indexOf.end() || isResolutionUniform(uniform.name))
      failUnknownUniform(uniform, *pass.code);
    pass.uniforms[found->second] = UniformConverter(uniform, declared[found->second]).numbers();
  }
}

}  // namespace offstage::renderer
