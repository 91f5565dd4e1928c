#include "runtime/live/gif_codec.h"

#include <stdexcept>
#include <utility>

#include "runtime/os/library.h"

#include <cgif.h>

namespace marsc::runtime {
namespace {

struct Cgif : Library {
  Cgif() : Library("libcgif.so.0", "cgif (libcgif0), which --gif needs,") {}
  MARSC_IMPORT(cgif_newgif);
  MARSC_IMPORT(cgif_addframe);
  MARSC_IMPORT(cgif_close);
};

class CgifCodec final : public GifCodec {
 public:
  ~CgifCodec() override {
    if (gif_ != nullptr) cgif_.cgif_close(gif_);
  }

  std::string add(GifFrame frame) override {
    if (gif_ == nullptr) open(frame);
    CGIF_FrameConfig config{};
    config.pLocalPalette = frame.rgb.data();
    config.numLocalPaletteEntries = frame.rgb.size() / 3;
    config.pImageData = frame.pixels.data();
    config.attrFlags = CGIF_FRAME_ATTR_USE_LOCAL_TABLE | CGIF_FRAME_ATTR_HAS_SET_TRANS;
    config.transIndex = config.numLocalPaletteEntries - 1;
    config.delay = frame.delay;
    require(cgif_.cgif_addframe(gif_, &config) == CGIF_OK);
    return std::exchange(encoded_, {});
  }

  std::string finish() override {
    require(cgif_.cgif_close(std::exchange(gif_, nullptr)) == CGIF_OK);
    return std::move(encoded_);
  }

 private:
  static void require(bool succeeded) {
    if (!succeeded) throw std::runtime_error("cannot encode the GIF");
  }

  void open(const GifFrame& frame) {
    CGIF_Config config{};
    config.attrFlags = CGIF_ATTR_IS_ANIMATED | CGIF_ATTR_NO_GLOBAL_TABLE;
    config.width = frame.width;
    config.height = frame.height;
    config.pContext = &encoded_;
    config.pWriteFn = [](void* encoded, const uint8_t* bytes, size_t size) {
      static_cast<std::string*>(encoded)->append(bytes, bytes + size);
      return 0;
    };
    gif_ = cgif_.cgif_newgif(&config);
    require(gif_ != nullptr);
  }

  Cgif cgif_;
  std::string encoded_;
  CGIF* gif_ = nullptr;
};

}  // namespace

std::unique_ptr<GifCodec> open_gif_codec() { return std::make_unique<CgifCodec>(); }

}  // namespace marsc::runtime
