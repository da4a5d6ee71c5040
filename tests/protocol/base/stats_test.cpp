#include "protocol/base/stats.hpp"

#include <gmock/gmock.h>

#include "tests/namespaces.hpp"

namespace offstage {
namespace {

TEST(Stats, ListOnlyTheBreaksThatHappened) {
  Stats stats{1, 2, 3, 4, 5, 6, 7, 8, {9, 10, 11, 12, 13}};
  EXPECT_THAT(toJson(stats), testing::HasSubstr(R"("batchBreaks":{},)"));
  stats.batchBreaks[static_cast<size_t>(BatchBreak::Program)] = 2;
  stats.batchBreaks[static_cast<size_t>(BatchBreak::Off)] = 1;
  stats.ms = {0.12345, 0.0004, 1.9996, 0.1, 0.2, 0.3, 0.4, 0.5, 1234.5678};
  EXPECT_EQ(toJson(stats),
            R"({"nodes":1,"culled":2,"commands":3,"drawCalls":4,"vertices":5,"triangles":6,)"
            R"("textures":7,"passes":8,"overdraw":0.0,)"
            R"("queues":{"negative":9,"opaque3d":10,"transparent3d":11,"zero":12,"positive":13},)"
            R"("batchBreaks":{"off":1,"program":2},)"
            R"("device":"cpu","reusedPixels":0,)"
            R"("ms":{"parse":0.123,"assets":0.0,"visit":2.0,"sort":0.1,"batch":0.2,"draw":0.3,)"
            R"("readback":0.4,"encode":0.5,"total":1234.568}})");
}

TEST(Stats, ATraceIsAscii) {
  EXPECT_EQ(toJson(std::vector<TraceEntry>{}), "[]");
  EXPECT_EQ(toJson({{"", "/draw/0", Queue::Zero, 0, {1, 2, 11, 22}},
                    {"é\"\n", "/scene", Queue::Positive, 1, {0, 0, 1, 1}}}),
            R"([{"id":null,"pointer":"/draw/0","queue":"zero","batch":0,"bounds":[1,2,10,20]},)"
            R"({"id":"\u00e9\"\n","pointer":"/scene","queue":"positive","batch":1,)"
            R"("bounds":[0,0,1,1]}])");
}

}  // namespace
}  // namespace offstage
