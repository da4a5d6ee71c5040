#include <libde265/de265.h>

#include "renderer/image/codecs/heif/tile_decoders.hpp"
#include "renderer/support/shared_library.hpp"

namespace offstage::renderer {
namespace {

struct Libde265 {
  Libde265() {
    const SharedLibrary library("libde265.so.0", "libde265-0");
    library.find(create, "de265_new_decoder");
    library.find(destroy, "de265_free_decoder");
    library.find(setFlag, "de265_set_parameter_bool");
    library.find(setAllocator, "de265_set_image_allocation_functions");
    library.find(defaultAllocator, "de265_get_default_image_allocation_functions");
    library.find(push, "de265_push_NAL");
    library.find(flush, "de265_flush_data");
    library.find(decode, "de265_decode");
    library.find(nextWarning, "de265_get_warning");
    library.find(picture, "de265_peek_next_picture");
    library.find(width, "de265_get_image_width");
    library.find(height, "de265_get_image_height");
    library.find(chroma, "de265_get_chroma_format");
    library.find(bits, "de265_get_bits_per_pixel");
    library.find(plane, "de265_get_image_plane");
    library.find(primaries, "de265_get_image_colour_primaries");
    library.find(transfer, "de265_get_image_transfer_characteristics");
    library.find(matrix, "de265_get_image_matrix_coefficients");
    library.find(fullRange, "de265_get_image_full_range_flag");
    // Without this call, libde265 builds its tables again whenever no decoder is left.
    decltype(&de265_init) keepTables = nullptr;
    library.find(keepTables, "de265_init");
    keepTables();
  }

  decltype(&de265_new_decoder) create;
  decltype(&de265_free_decoder) destroy;
  decltype(&de265_set_parameter_bool) setFlag;
  decltype(&de265_set_image_allocation_functions) setAllocator;
  decltype(&de265_get_default_image_allocation_functions) defaultAllocator;
  decltype(&de265_push_NAL) push;
  decltype(&de265_flush_data) flush;
  decltype(&de265_decode) decode;
  decltype(&de265_get_warning) nextWarning;
  decltype(&de265_peek_next_picture) picture;
  decltype(&de265_get_image_width) width;
  decltype(&de265_get_image_height) height;
  decltype(&de265_get_chroma_format) chroma;
  decltype(&de265_get_bits_per_pixel) bits;
  decltype(&de265_get_image_plane) plane;
  decltype(&de265_get_image_colour_primaries) primaries;
  decltype(&de265_get_image_transfer_characteristics) transfer;
  decltype(&de265_get_image_matrix_coefficients) matrix;
  decltype(&de265_get_image_full_range_flag) fullRange;
};

const Libde265& libde265() {
  static const Libde265 kCalls;
  return kCalls;
}

[[noreturn]] void refuseHevcData() { refuseDamagedHeif("its HEVC data is corrupt"); }

class HevcDecoder {
 public:
  explicit HevcDecoder(const TileOptions& options)
      : mostPixels_(options.mostPixels()), decoder_(libde265().create(), libde265().destroy) {
    if (!decoder_) throw std::bad_alloc();
    de265_image_allocation allocator = *libde265().defaultAllocator();
    allocator.get_buffer = [](de265_decoder_context* decoder, de265_image_spec* wanted,
                              de265_image* image, void* self) {
      const int64_t pixels = int64_t{wanted->width} * wanted->height;
      if (pixels > static_cast<HevcDecoder*>(self)->mostPixels_) return 0;
      return libde265().defaultAllocator()->get_buffer(decoder, wanted, image, nullptr);
    };
    libde265().setAllocator(decoder_.get(), &allocator, this);
    libde265().setFlag(decoder_.get(), DE265_DECODER_PARAM_SUPPRESS_FAULTY_PICTURES, 1);
    libde265().setFlag(decoder_.get(), DE265_DECODER_PARAM_DISABLE_DEBLOCKING, options.rough);
    libde265().setFlag(decoder_.get(), DE265_DECODER_PARAM_DISABLE_SAO, options.rough);
  }
  HevcDecoder(const HevcDecoder&) = delete;

  // It lasts as long as this does.
  const de265_image& decode(const HeifItem& item) {
    constexpr size_t kProfileAndFormat = 21;
    BoxFields config(findBox(item.properties, "hvcC").value_or(""));
    config.bytes(kProfileAndFormat);
    const size_t lengthWidth = config.byte() % 4 + 1;
    for (int arrays = config.byte(); arrays > 0; --arrays) {
      config.byte();  // The type of its units.
      for (uint64_t units = config.bigEndian(2); units > 0; --units) {
        push(config.bytes(config.bigEndian(2)));
      }
    }
    const std::string data = item.data();
    for (BoxFields units(data); !units.atEnd();) push(units.bytes(units.bigEndian(lengthWidth)));
    libde265().flush(decoder_.get());

    const de265_image* image = nullptr;
    for (int more = 1; more != 0 && image == nullptr;) {
      if (libde265().decode(decoder_.get(), &more) != DE265_OK) refuseHevcData();
      image = libde265().picture(decoder_.get());
    }
    // libde265 warns where it has made pixels up.
    if (image == nullptr || libde265().nextWarning(decoder_.get()) != DE265_OK) refuseHevcData();
    return *image;
  }

 private:
  void push(std::string_view unit) {
    // Messages, from this type up, change no pixel.
    constexpr int kFirstMessageType = 39;
    if (unit.size() < 2 || (unit[0] >> 1 & 63) >= kFirstMessageType) return;
    libde265().push(decoder_.get(), unit.data(), static_cast<int>(unit.size()), 0, nullptr);
  }

  int64_t mostPixels_;
  std::unique_ptr<de265_decoder_context, de265_error (*)(de265_decoder_context*)> decoder_;
};

}  // namespace

Planes decodeHevcTile(const HeifItem& item, const TileOptions& options) {
  const Libde265& library = libde265();
  const auto decoder = std::make_shared<HevcDecoder>(options);
  const de265_image* image = &decoder->decode(item);
  const de265_chroma chroma = library.chroma(image);
  Planes planes{.area = {0, 0, library.width(image, 0), library.height(image, 0)},
                .format = {.planes = chroma == de265_chroma_mono ? 1 : 3,
                           .bits = library.bits(image, 0),
                           .halvesX = chroma == de265_chroma_420 || chroma == de265_chroma_422,
                           .halvesY = chroma == de265_chroma_420},
                .codes = {library.primaries(image), library.transfer(image), library.matrix(image),
                          library.fullRange(image) != 0},
                .owner = decoder};
  for (int i = 0; i < planes.format.planes; ++i) {
    if (library.bits(image, i) != planes.format.bits) refuseHeifFeature("planes of unequal depth");
    int stride = 0;
    planes.rows[i] = const_cast<uint8_t*>(library.plane(image, i, &stride));
    planes.strides[i] = stride;
    const PixelRect needed = planes.format.samplesOf(i, planes.area);
    if (planes.rows[i] == nullptr || library.width(image, i) < needed.right ||
        library.height(image, i) < needed.bottom) {
      refuseHevcData();
    }
  }
  return planes;
}

}  // namespace offstage::renderer
