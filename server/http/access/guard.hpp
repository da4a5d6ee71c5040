#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace offstage::server {

struct GuardSettings {
  std::string token;               // Empty if none is needed.
  bool noToken = false;            // The operator allows other machines in without one.
  std::vector<std::string> hosts;  // The server's names, besides those of loopback.
};

// Decides whose requests are answered. An absent header is an empty one.
class Guard {
 public:
  // Throws BadRequest if the settings would let other machines in by oversight.
  Guard(const GuardSettings& settings, bool onLoopback);

  // Keeps a browser from being used by another site. Throws ForeignHost or ForeignOrigin.
  void checkSite(std::string_view host, std::string_view origin) const;
  // Throws Unauthorized.
  void checkToken(std::string_view authorization) const;

 private:
  bool isAllowedHost(std::string_view authority) const;

  std::vector<std::string> hosts_;
  std::string tokenHash_;
  bool needsToken_;
  bool onLoopback_;
};

// Without the blanks around it that a file leaves. Throws BadRequest, which does not quote it.
std::string readToken(std::string_view text);

}  // namespace offstage::server
