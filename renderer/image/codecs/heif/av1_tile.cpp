#include <dav1d/dav1d.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "renderer/image/codecs/heif/tile_decoders.hpp"
#include "renderer/support/shared_library.hpp"

namespace offstage::renderer {
namespace {

struct Libdav1d {
  Libdav1d() {
    const std::string version = std::to_string(DAV1D_API_VERSION_MAJOR);
    const SharedLibrary library(("libdav1d.so." + version).c_str(), ("libdav1d" + version).c_str());
    library.find(setDefaults, "dav1d_default_settings");
    library.find(open, "dav1d_open");
    library.find(close, "dav1d_close");
    library.find(createData, "dav1d_data_create");
    library.find(releaseData, "dav1d_data_unref");
    library.find(send, "dav1d_send_data");
    library.find(takePicture, "dav1d_get_picture");
    library.find(releasePicture, "dav1d_picture_unref");
  }

  decltype(&dav1d_default_settings) setDefaults;
  decltype(&dav1d_open) open;
  decltype(&dav1d_close) close;
  decltype(&dav1d_data_create) createData;
  decltype(&dav1d_data_unref) releaseData;
  decltype(&dav1d_send_data) send;
  decltype(&dav1d_get_picture) takePicture;
  decltype(&dav1d_picture_unref) releasePicture;
};

const Libdav1d& libdav1d() {
  static const Libdav1d kCalls;
  return kCalls;
}

class Av1Decoder {
 public:
  Av1Decoder() = default;
  Av1Decoder(const Av1Decoder&) = delete;
  ~Av1Decoder() {
    library_.releasePicture(&picture_);
    library_.releaseData(&data_);
    library_.close(&context_);
  }

  // It lasts as long as this does.
  const Dav1dPicture& decode(const HeifItem& item, const TileOptions& options) {
    const std::string bytes = item.data();
    const Dav1dSettings settings = settingsFor(item, options);
    uint8_t* const copy = library_.createData(&data_, bytes.size());
    if (copy == nullptr || library_.open(&context_, &settings) != 0) throw std::bad_alloc();
    std::ranges::copy(bytes, copy);
    int status = library_.send(context_, &data_);
    if (status == 0) status = library_.takePicture(context_, &picture_);
    // dav1d holds a picture back while it waits for higher layers. Asking again makes it give that
    // up.
    if (status == DAV1D_ERR(EAGAIN)) status = library_.takePicture(context_, &picture_);
    if (status == DAV1D_ERR(ENOMEM)) throw std::bad_alloc();
    if (status != 0) refuseDamagedHeif("its AV1 data is corrupt");
    return picture_;
  }

 private:
  Dav1dSettings settingsFor(const HeifItem& item, const TileOptions& options) const {
    Dav1dSettings settings;
    library_.setDefaults(&settings);
    settings.n_threads = options.threads;
    settings.max_frame_delay = 1;
    settings.all_layers = 0;
    settings.frame_size_limit = std::min<int64_t>(options.mostPixels(), INT32_MAX);
    settings.logger.callback = nullptr;
    if (const auto a1op = findBox(item.properties, "a1op")) {
      settings.operating_point = BoxFields(*a1op).byte() % DAV1D_MAX_OPERATING_POINTS;
    }
    // The later layers of a picture are predicted from the filtered pixels of the earlier ones.
    const bool hasLayers = findBox(item.properties, "a1lx") || findBox(item.properties, "lsel");
    if (options.rough && !hasLayers) {
      settings.apply_grain = 0;
      settings.inloop_filters = DAV1D_INLOOPFILTER_NONE;
    }
    return settings;
  }

  const Libdav1d& library_ = libdav1d();
  Dav1dContext* context_ = nullptr;
  Dav1dData data_{};
  Dav1dPicture picture_{};
};

}  // namespace

Planes decodeAv1Tile(const HeifItem& item, const TileOptions& options) {
  const auto decoder = std::make_shared<Av1Decoder>();
  const Dav1dPicture& picture = decoder->decode(item, options);
  const Dav1dPixelLayout layout = picture.p.layout;
  const Dav1dSequenceHeader& head = *picture.seq_hdr;
  const auto plane = [&](int index) { return static_cast<uint8_t*>(picture.data[index]); };
  return {
      .area = {0, 0, picture.p.w, picture.p.h},
      .format = {.planes = layout == DAV1D_PIXEL_LAYOUT_I400 ? 1 : 3,
                 .bits = picture.p.bpc,
                 .halvesX = layout == DAV1D_PIXEL_LAYOUT_I420 || layout == DAV1D_PIXEL_LAYOUT_I422,
                 .halvesY = layout == DAV1D_PIXEL_LAYOUT_I420},
      .codes = {head.pri, head.trc, head.mtrx, head.color_range != 0},
      .rows = {plane(0), plane(1), plane(2)},
      .strides = {picture.stride[0], picture.stride[1], picture.stride[1]},
      .owner = decoder};
}

}  // namespace offstage::renderer
