#include "renderer/image/codecs/heif/heif_items.hpp"

namespace offstage::renderer {
namespace {

// A list's entry may take a byte in the file and far more in memory.
constexpr size_t kMostListEntries = 1 << 20;

void countListEntries(size_t& total, size_t more) {
  total += more;
  if (total > kMostListEntries) refuseDamagedHeif("its lists are too long");
}

}  // namespace

std::string HeifItem::data() const {
  if (isCutShort || extents.empty()) refuseDamagedHeif("it is cut short");
  std::string joined;
  for (const std::string_view extent : extents) joined += extent;
  return joined;
}

std::vector<uint32_t> HeifItem::referencesOf(std::string_view kind) const {
  std::vector<uint32_t> ids;
  for (const Reference& reference : references) {
    if (reference.type == kind) ids.push_back(reference.item);
  }
  return ids;
}

HeifItems::HeifItems(std::string_view file) {
  const std::vector<IsoBox> top = boxesIn(file);
  const std::optional<std::string_view> meta = findBox(top, "meta");
  if (!meta && findBox(top, "moov")) refuseHeifFeature("a sequence and no still picture");
  if (!meta && findBox(top, "mini")) refuseHeifFeature("the compact header");
  if (!meta) refuseDamagedHeif("it has no meta box");
  BoxFields metaFields(*meta);
  metaFields.versionWithoutFlags();
  const std::vector<IsoBox> boxes = boxesIn(metaFields.rest());
  const auto required = [&](std::string_view type) {
    const std::optional<std::string_view> box = findBox(boxes, type);
    if (!box) refuseDamagedHeif("it has no " + std::string(type) + " box");
    return BoxFields(*box);
  };

  BoxFields pitm = required("pitm");
  primary_ = static_cast<uint32_t>(pitm.bigEndian(pitm.versionWithoutFlags() == 0 ? 2 : 4));
  readTypes(required("iinf"));
  readLocations(required("iloc"), file, findBox(boxes, "idat").value_or(""));
  if (const auto iref = findBox(boxes, "iref")) readReferences(BoxFields(*iref));
  const std::vector<IsoBox> iprp = boxesIn(required("iprp").rest());
  const std::vector<IsoBox> properties = boxesIn(findBox(iprp, "ipco").value_or(""));
  // There is one at most for each pair of a version and a width of index.
  constexpr int kMostAssociationBoxes = 4;
  for (int read = 0; const IsoBox& box : iprp) {
    if (box.type != "ipma" || ++read > kMostAssociationBoxes) continue;
    readProperties(BoxFields(box.data), properties);
  }
}

const HeifItem& HeifItems::at(uint32_t id) const {
  const auto found = items_.find(id);
  if (found == items_.end()) refuseDamagedHeif("it names an item that it lacks");
  return found->second;
}

HeifItem* HeifItems::find(uint64_t id) {
  const auto found = items_.find(static_cast<uint32_t>(id));
  return found == items_.end() ? nullptr : &found->second;
}

void HeifItems::readTypes(BoxFields iinf) {
  iinf.bigEndian(iinf.versionWithoutFlags() == 0 ? 2 : 4);
  for (const IsoBox& box : boxesIn(iinf.rest())) {
    if (box.type != "infe") continue;
    BoxFields entry(box.data);
    const int version = entry.versionWithoutFlags();
    if (version < 2) continue;
    const auto id = static_cast<uint32_t>(entry.bigEndian(version == 2 ? 2 : 4));
    entry.bigEndian(2);  // Its protection.
    items_[id].type = entry.bytes(4);
  }
}

void HeifItems::readLocations(BoxFields iloc, std::string_view file, std::string_view inlineData) {
  const int version = iloc.versionWithoutFlags();
  const uint64_t widths = iloc.bigEndian(2);
  const auto field = [&](int nibble) { return iloc.bigEndian(widths >> (12 - 4 * nibble) & 15); };
  const size_t idWidth = version < 2 ? 2 : 4;
  size_t entries = 0;
  for (uint64_t left = iloc.bigEndian(idWidth); left > 0; --left) {
    HeifItem unlisted;
    HeifItem* const listed = find(iloc.bigEndian(idWidth));
    HeifItem& item = listed != nullptr && listed->extents.empty() ? *listed : unlisted;
    const uint64_t method = version > 0 ? iloc.bigEndian(2) & 15 : 0;
    const bool inOtherFile = iloc.bigEndian(2) != 0;
    const std::string_view within = inOtherFile || method > 1 ? ""
                                    : method == 1             ? inlineData
                                                              : file;
    const uint64_t base = field(2);
    const uint64_t extents = iloc.bigEndian(2);
    countListEntries(entries, extents);
    size_t room = within.size();  // Extents that overlap could add up to any size.
    for (uint64_t i = 0; i < extents; ++i) {
      if (version > 0) field(3);
      const uint64_t start = base + field(0);
      const uint64_t length = field(1);
      const std::string_view rest = within.substr(std::min<uint64_t>(start, within.size()));
      const std::string_view extent = length == 0 ? rest : rest.substr(0, length);
      item.isCutShort |= extent.empty() || extent.size() < length || extent.size() > room;
      room -= std::min(room, extent.size());
      item.extents.push_back(extent);
    }
  }
}

void HeifItems::readReferences(BoxFields iref) {
  const size_t idWidth = iref.versionWithoutFlags() == 0 ? 2 : 4;
  size_t entries = 0;
  for (const IsoBox& box : boxesIn(iref.rest())) {
    BoxFields list(box.data);
    HeifItem* const from = find(list.bigEndian(idWidth));
    const uint64_t count = list.bigEndian(2);
    countListEntries(entries, count);
    for (uint64_t i = 0; i < count && from != nullptr; ++i) {
      from->references.push_back({box.type, static_cast<uint32_t>(list.bigEndian(idWidth))});
    }
  }
}

void HeifItems::readProperties(BoxFields ipma, const std::vector<IsoBox>& properties) {
  const uint64_t head = ipma.bigEndian(4);
  const size_t idWidth = head >> 24 == 0 ? 2 : 4;
  const bool wide = (head & 1) != 0;
  size_t entries = 0;
  for (uint64_t left = ipma.bigEndian(4); left > 0; --left) {
    HeifItem* const item = find(ipma.bigEndian(idWidth));
    const int count = ipma.byte();
    countListEntries(entries, count);
    for (int i = 0; i < count; ++i) {
      // The highest bit marks a property as essential. Indices count from 1.
      const uint64_t index = wide ? ipma.bigEndian(2) & 0x7fff : ipma.bigEndian(1) & 0x7f;
      if (index > properties.size()) refuseDamagedHeif("it names a property that it lacks");
      if (item != nullptr && index > 0) item->properties.push_back(properties[index - 1]);
    }
  }
}

}  // namespace offstage::renderer
