#include "server/handlers/routes.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <map>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "protocol/model/output.hpp"
#include "server/http/router.hpp"
#include "tests/namespaces.hpp"
#include "tests/source_files.hpp"

namespace offstage {
namespace {

std::string titleOf(const Route& route) { return fmt::format("{} {}", route.method, route.path); }

nlohmann::json securityOf(Access access) {
  if (access == Access::Open) return nlohmann::json::array();
  return nlohmann::json::parse(access == Access::Signed ? R"([{"signature": []}, {"token": []}])"
                                                        : R"([{"token": []}])");
}

// From a cell such as "`PUT`, `GET /a`, `GET /b`", where a bare method shares the next path.
void addRoutesInCell(const std::string& cell, std::set<std::string>& titles) {
  std::vector<std::string> methods;
  std::istringstream pieces(cell);
  for (std::string code; std::getline(pieces, code, '`') && std::getline(pieces, code, '`');) {
    const size_t space = code.find(' ');
    methods.push_back(code.substr(0, space));
    if (space == std::string::npos) continue;
    const std::string path = boost::replace_all_copy(code.substr(space), "NAME", "{name}");
    for (const std::string& method : std::exchange(methods, {})) titles.insert(method + path);
  }
}

TEST(RouteTable, OpenApiHasTheSameRoutesWithTheSameAccess) {
  const auto api = nlohmann::json::parse(sourceFile("protocol/openapi.json"));
  std::map<std::string, nlohmann::json> described;
  for (const auto& [path, item] : api.at("paths").items()) {
    for (const auto& [method, operation] : item.items()) {
      if (method == "parameters") continue;
      described[fmt::format("{} {}", boost::to_upper_copy(method), path)] =
          operation.value("security", api.at("security"));
    }
  }
  std::map<std::string, nlohmann::json> real;
  for (const Route& route : allRoutes()) real[titleOf(route)] = securityOf(route.access);
  EXPECT_THAT(described, testing::ContainerEq(real));
}

TEST(RouteTable, OpenApiHasEveryOutputFormat) {
  const auto api = nlohmann::json::parse(sourceFile("protocol/openapi.json"));
  std::set<std::string> described;
  for (const auto& [type, body] :
       api.at("/components/responses/Rendered/content"_json_pointer).items()) {
    if (type.starts_with("image/")) described.insert(type);
  }
  std::set<std::string> real;
  for (const OutputFormat& format : kOutputFormats) real.emplace(format.mediaType);
  EXPECT_THAT(described, testing::ContainerEq(real));
}

TEST(RouteTable, TheManualHasTheSameRoutes) {
  const std::string page = sourceFile("docs/reference/http.md");
  std::istringstream lines(page.substr(page.find("| Route | Result |")));
  std::set<std::string> described;
  for (std::string line; std::getline(lines, line) && line.starts_with('|');) {
    addRoutesInCell(line.substr(0, line.find('|', 1)), described);
  }
  std::set<std::string> real;
  for (const Route& route : allRoutes()) real.insert(titleOf(route));
  EXPECT_THAT(described, testing::ContainerEq(real));
}

TEST(RouteTable, NoRowIsHiddenByAnEarlierOne) {
  for (const Route& route : allRoutes()) {
    const std::string path = boost::replace_all_copy(std::string(route.path), "{name}", "a/b");
    const RouteMatch match = findRoute(route.method, path).value();
    EXPECT_EQ(&match.route, &route) << titleOf(route);
    EXPECT_EQ(&allRoutes()[match.index], &route) << titleOf(route);
  }
}

static_assert(!std::is_constructible_v<Route, const char*, const char*>, "A row needs a handler");
static_assert(!std::is_constructible_v<Route, const char*, const char*, std::nullptr_t>);

}  // namespace
}  // namespace offstage
