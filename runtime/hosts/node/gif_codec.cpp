#include "runtime/live/gif_codec.h"

#include "runtime/os/node/host.h"

namespace marsc::runtime {
namespace {

emscripten::val view_of(const std::vector<uint8_t>& bytes) {
  return emscripten::val(emscripten::typed_memory_view(bytes.size(), bytes.data()));
}

class NodeGifCodec final : public GifCodec {
 public:
  std::string add(GifFrame frame) override {
    return writer_.call<std::string>("add", frame.width, frame.height, frame.delay,
                                     view_of(frame.rgb), view_of(frame.pixels));
  }
  std::string finish() override { return writer_.call<std::string>("finish"); }

 private:
  emscripten::val writer_ = node::call<emscripten::val>("openGif");
};

}  // namespace

std::unique_ptr<GifCodec> open_gif_codec() { return std::make_unique<NodeGifCodec>(); }

}  // namespace marsc::runtime
