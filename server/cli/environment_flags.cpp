#include "server/cli/environment_flags.hpp"

#include <CLI/CLI.hpp>
#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <cctype>
#include <cstdlib>

namespace offstage::server {

void readFlagsFromEnvironment(CLI::App& app) {
  for (CLI::Option* option : app.get_options()) {
    if (option == app.get_help_ptr()) continue;
    std::string variable = "OFFSTAGE_";
    for (const char letter : option->get_lnames().front()) {
      variable += letter == '-' ? '_' : static_cast<char>(std::toupper(letter));
    }
    option->envname(variable);
  }
  // CLI11 2.4 passes over a variable that fails its flag's check, and checks a list unsplit.
  app.final_callback([&app] {
    for (CLI::Option* option : app.get_options()) {
      const char* value = std::getenv(option->get_envname().c_str());
      if (option->count() > 0 || value == nullptr || *value == '\0') continue;
      option->add_result(std::string(value))->run_callback();
    }
  });
}

CLI::Option* addSigningKeys(CLI::App& app, std::vector<std::string>& keys,
                            const std::string& meaning) {
  const auto read = [&keys](const std::vector<std::string>& given) {
    // A variable cannot repeat as the flag does, so it holds a list.
    const char* variable = std::getenv("OFFSTAGE_SIGNING_KEY");
    keys = given;
    if (variable == nullptr || given != std::vector<std::string>{variable}) return;
    boost::split(keys, given.front(), [](char letter) { return letter == ','; });
    for (std::string& key : keys) {
      boost::trim(key);
      if (!key.empty()) continue;
      throw CLI::ValidationError("OFFSTAGE_SIGNING_KEY holds an empty key");
    }
  };
  return app.add_option_function<std::vector<std::string>>("--signing-key", read, meaning)
      ->type_name("KEY")
      ->allow_extra_args(false)
      ->check([](const std::string& key) { return key.empty() ? "the key is empty" : ""; });
}

}  // namespace offstage::server
