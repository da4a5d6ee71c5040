#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "tests/end_to_end/harness/checks.hpp"
#include "tests/end_to_end/harness/form.hpp"
#include "tests/end_to_end/harness/test_server.hpp"

namespace offstage {
namespace {

using nlohmann::json;

class OpenApi : public testing::Test {
 protected:
  OpenApi() {
    for (const auto& [path, item] : api.at("paths").items()) {
      for (const auto& [key, operation] : item.items()) {
        if (key == "parameters") continue;
        std::string route = key;
        std::ranges::transform(route, route.begin(), ::toupper);
        operations[route.append(" ").append(path)] = operation;
      }
    }
  }

  const json& resolved(const json& value) const {
    const std::string target = value.value("$ref", "");
    return target.starts_with('#') ? api.at(json::json_pointer(target.substr(1))) : value;
  }

  // Objects must have their required members, and no undescribed ones.
  void expectShape(const json& value, const json& schemaOrReference) const {
    const json& schema = resolved(schemaOrReference);
    if (schema.contains("items")) {
      for (const json& item : value) expectShape(item, schema.at("items"));
    }
    if (!schema.contains("properties")) return;
    for (const json& key : schema.at("required")) EXPECT_TRUE(value.contains(key)) << key;
    for (const auto& [key, member] : value.items()) {
      ASSERT_TRUE(schema.at("properties").contains(key)) << key;
      expectShape(member, schema.at("properties").at(key));
    }
  }

  void expectDescribed(const Response& response, const json& descriptionOrReference) const {
    const json& description = resolved(descriptionOrReference);
    const json headers = description.value("headers", json::object());
    for (const auto& [name, header] : headers.items()) {
      EXPECT_TRUE(response.headers.contains(name)) << name;
    }
    ASSERT_EQ(description.contains("content"), !response.body.empty());
    if (response.body.empty()) return;
    const std::string& type = response.headers.at("Content-Type");
    const json& content = description.at("content").at(type.substr(0, type.find(';')));
    if (content.contains("schema")) expectShape(json::parse(response.body), content.at("schema"));
  }

  static std::string exampleOf(const std::string& route, const std::string& query = {}) {
    const std::string method = route.substr(0, route.find(' '));
    std::string path = route.substr(method.size() + 1);
    if (const size_t name = path.find("{name}"); name != std::string::npos) {
      path.replace(name, 6, path.starts_with("/manual/") ? "documents" : "flag");
    }
    const std::string flag(kFlag);
    if (path == "/v1/diff") {
      return formRequestText(path + query, {{"expected", pngOfOnePixel(kRed)}, {"actual", flag}});
    }
    std::string body = method == "PUT" || path == "/v1/render" ? flag : "";
    if (path == "/v1/inspect") body = pngOfOnePixel(kRed);
    if (path == "/v1/sheets") body = R"({"sprites": [{"name": "a", "document": )" + flag + "}]}";
    return requestText(method, path + query, body);
  }

  TestServer server;
  const json api = json::parse(server.connect().get("/v1/openapi.json").body);
  std::map<std::string, json> operations;  // By "METHOD /path".
};

TEST_F(OpenApi, DescribesExactlyTheServersRoutes) {
  // A 404 lists the table of routes.
  const std::string detail = json::parse(server.connect().get("/nothing").body).at("detail");
  std::istringstream list(detail.substr(detail.find("routes:") + 7));
  std::set<std::string> real;
  for (std::string route; std::getline(list, route, ',');) real.insert(route.substr(1));
  std::set<std::string> described;
  for (const auto& [route, operation] : operations) described.insert(route);
  EXPECT_THAT(described, testing::ContainerEq(real));
}

TEST_F(OpenApi, DescribesWhatEachRouteAnswers) {
  for (const auto& [route, operation] : operations) {
    SCOPED_TRACE(route);
    server.connect().put("/v1/assets/flag", kFlag);
    server.connect().put("/v1/templates/flag", kFlag);
    const json& responses = operation.at("responses");
    const auto check = [&, name = route](const std::string& query) {
      const Response response = server.connect().exchange(exampleOf(name, query));
      ASSERT_LT(response.status, 300) << response.body;
      expectDescribed(response, responses.at(std::to_string(response.status)));
    };
    check("");
    if (route.ends_with("/inspect")) check("?colors=true");
    if (!route.ends_with("/render")) continue;
    for (const json& form : api.at("/components/parameters/response/schema/enum"_json_pointer)) {
      check("?response=" + form.get<std::string>());
    }
    check("?response=json&trace=true");
  }
}

TEST_F(OpenApi, SaysWhichRoutesNeedTheTokenAndOnlyFourMayNot) {
  const TestServer locked({"--token", "t"});
  const std::set<std::string> open{"GET /healthz", "GET /readyz", "GET /", "GET /manual/{name}"};
  for (const auto& [route, operation] : operations) {
    SCOPED_TRACE(route);
    const Response response = locked.connect().exchange(exampleOf(route));
    EXPECT_EQ(operation.value("security", api.at("security")).empty(), open.contains(route));
    EXPECT_EQ(response.status, open.contains(route) ? 200 : 401);
    if (response.status == 401) expectDescribed(response, operation.at("responses").at("default"));
  }
}

}  // namespace
}  // namespace offstage
