// One list of a Program's fields drives both the writer and the reader.
#include "isa/program_image.h"

#include <cstring>
#include <stdexcept>
#include <type_traits>

namespace marsc::isa {
namespace {

struct Writer {
  std::string image;

  void bytes(const void* from, size_t size) { image.append(static_cast<const char*>(from), size); }
  void length(const auto& sequence) {
    const uint64_t size = sequence.size();
    bytes(&size, sizeof size);
  }
};

struct Reader {
  std::string_view image;

  void require(size_t size) const {
    if (size > image.size()) throw std::runtime_error("the program in this binary is damaged");
  }
  void bytes(void* to, size_t size) {
    require(size);
    if (size != 0) std::memcpy(to, image.data(), size);
    image.remove_prefix(size);
  }
  void length(auto& sequence) {
    uint64_t size = 0;
    bytes(&size, sizeof size);
    require(size);
    sequence.resize(size);
  }
};

template <typename T>
void transfer(auto& archive, T& value) {
  using Type = std::remove_const_t<T>;
  const auto fields = [&](auto&... field) { (transfer(archive, field), ...); };
  if constexpr (std::has_unique_object_representations_v<Type>) {
    archive.bytes(&value, sizeof value);
  } else if constexpr (std::is_same_v<Type, Program>) {
    auto& [settings, entry, text, data, symbols, files, display, display_origin, index] = value;
    fields(settings, entry, text, data, symbols, files, display, display_origin);
  } else if constexpr (std::is_same_v<Type, Symbol>) {
    auto& [name, address, source, is_text, is_global, address_taken] = value;
    fields(name, address, source, is_text, is_global, address_taken);
  } else if constexpr (std::is_same_v<Type, DataChunk>) {
    auto& [address, bytes] = value;
    fields(address, bytes);
  } else if constexpr (std::is_same_v<Type, SourceFile>) {
    auto& [path, text, included_at] = value;
    fields(path, text, included_at);
  } else {
    archive.length(value);
    using Element = typename Type::value_type;
    if constexpr (std::has_unique_object_representations_v<Element>) {
      archive.bytes(value.data(), value.size() * sizeof(Element));
    } else {
      for (auto& element : value) transfer(archive, element);
    }
  }
}

}  // namespace

std::string to_image(const Program& program) {
  Writer writer;
  transfer(writer, program);
  return std::move(writer.image);
}

Program from_image(std::string_view image) {
  Reader reader{image};
  Program program;
  transfer(reader, program);
  return program;
}

}  // namespace marsc::isa
