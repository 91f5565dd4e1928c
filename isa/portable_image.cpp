// Format 1 is the fields that `transfer` lists, as little-endian words and counted strings,
// deflated by zlib. Nothing in it depends on how this release lays out a struct or numbers an Op.
#include "isa/portable_image.h"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <boost/beast/core/detail/base64.hpp>
#include <boost/endian/conversion.hpp>
#include <stdexcept>

namespace marsc::isa {
namespace {

namespace base64 = boost::beast::detail::base64;

void require(bool condition) {
  if (!condition) throw std::runtime_error("the program image at the end of the C++ is damaged");
}

Bytef* bytes_of(std::string& text) { return reinterpret_cast<Bytef*>(text.data()); }

// Transfers give back what was written or read, so one list of fields serves both ways.
struct Writer {
  std::string image = {};

  uint32_t word(uint32_t value) {
    image.resize(image.size() + 4);
    boost::endian::store_little_u32(bytes_of(image) + image.size() - 4, value);
    return value;
  }
  void length(const auto& sequence) { word(sequence.size()); }
  void bytes(const auto& sequence) { image.append(sequence.begin(), sequence.end()); }
};

struct Reader {
  std::string_view image;

  const char* take(size_t size) {
    require(size <= image.size());
    image.remove_prefix(size);
    return image.data() - size;
  }
  uint32_t word(uint32_t /*old*/) {
    return boost::endian::load_little_u32(reinterpret_cast<const Bytef*>(take(4)));
  }
  void length(auto& sequence) {
    const uint32_t size = word(0);
    require(size <= image.size());
    sequence.resize(size);
  }
  void bytes(auto& sequence) {
    std::copy_n(take(sequence.size()), sequence.size(), sequence.begin());
  }
};

// A form is known by its encoding and its number of operands.
Op transfer_op(auto& archive, Op op) {
  const uint32_t encoding = archive.word(form_of(op).encoding);
  const uint32_t count = archive.word(form_of(op).operand_count);
  const auto form = std::ranges::find_if(all_forms(), [&](const Form& each) {
    return each.encoding == encoding && each.operand_count == count;
  });
  require(form != all_forms().end());
  return form->op;
}

void transfer(auto& archive, Program& program) {
  const auto words = [&]<typename... T>(T&... field) {
    ((field = static_cast<T>(archive.word(static_cast<uint32_t>(field)))), ...);
  };
  const auto bytes = [&](auto& sequence) {
    archive.length(sequence);
    archive.bytes(sequence);
  };
  // Each field of the text comes for all statements in turn, which deflates far better.
  const auto rising = [&](auto field_of) {
    uint32_t last = 0;
    for (Statement& s : program.text) last = field_of(s) = last + archive.word(field_of(s) - last);
  };

  Settings& settings = program.settings;
  Display& display = program.display;
  words(settings.layout, settings.delayed_branching, settings.self_modifying, program.entry);
  words(display.unit_width, display.unit_height, display.width, display.height, display.base);
  bytes(program.display_origin);

  archive.length(program.text);
  rising([](Statement& s) -> uint32_t& { return s.address; });
  rising([](Statement& s) -> uint32_t& { return s.source.line; });
  rising([](Statement& s) -> uint32_t& { return s.macro_call.line; });
  for (Statement& s : program.text) words(s.source.file, s.macro_call.file, s.part, s.stray_bits);
  for (Statement& s : program.text) {
    Instruction& in = s.instruction;
    in.op = transfer_op(archive, in.op);
    words(in.d, in.s, in.t, in.immediate);
  }

  archive.length(program.data);
  for (DataChunk& chunk : program.data) {
    words(chunk.address);
    bytes(chunk.bytes);
  }
  archive.length(program.symbols);
  for (Symbol& s : program.symbols) {
    bytes(s.name);
    words(s.address, s.source.file, s.source.line, s.is_text, s.is_global, s.address_taken);
  }
  archive.length(program.files);
  for (SourceFile& file : program.files) {
    bytes(file.path);
    bytes(file.text);
    words(file.included_at.file, file.included_at.line);
  }
}

}  // namespace

std::string to_portable_image(const Program& program) {
  Program copy = program;
  Writer fields;
  transfer(fields, copy);

  Writer packed;
  packed.word(fields.image.size());
  uLongf size = compressBound(fields.image.size());
  packed.image.resize(4 + size);
  if (compress(bytes_of(packed.image) + 4, &size, bytes_of(fields.image), fields.image.size()) !=
      Z_OK) {
    throw std::bad_alloc();
  }
  std::string text(base64::encoded_size(4 + size), '\0');
  base64::encode(text.data(), packed.image.data(), 4 + size);
  return text;
}

Program from_portable_image(std::string_view image, int format) {
  if (format != portable_format) {
    throw std::runtime_error(fmt::format(
        "this C++ has format {}, which needs the runtime of a newer marsc than this", format));
  }
  std::string packed(image.size(), '\0');
  packed.resize(base64::decode(packed.data(), image.data(), image.size()).first);

  constexpr size_t best_ratio = 1032;  // of deflate
  uLongf size = Reader{packed}.word(0);
  require(size / best_ratio <= packed.size());
  std::string fields(size, '\0');
  require(uncompress(bytes_of(fields), &size, bytes_of(packed) + 4, packed.size() - 4) == Z_OK);

  Program program;
  Reader reader{fields};
  transfer(reader, program);
  return program;
}

}  // namespace marsc::isa
