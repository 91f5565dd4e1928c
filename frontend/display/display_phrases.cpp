// People state the five settings in many ways:
//
//   - Unit width in pixels: 8 (update this as needed)      set pixel dim to 4x4
//   display width = 512, height = 256                      a 512 by 256 display with 8x8 units
//   use $gp as the base address                            BITMAP SETTINGS: 16-16-512-256-$gp
//
// So a comment is reduced to a string of word classes, punctuation dropped, and each number takes
// its meaning from the classes around it.
#include "frontend/display/display_phrases.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <span>
#include <vector>

#include "support/unicode.h"

namespace marsc::frontend {
namespace {

enum class Class : uint8_t {
  Number,
  Address,
  By,
  Unit,
  Pixel,
  Display,
  Screen,
  Width,
  Height,
  Size,
  Base,
  Filler,
  Other,
};

struct Word {
  Class is;
  uint32_t value = 0;
};

// Each word has a space on both sides.
constexpr std::pair<Class, std::string_view> vocabulary[] = {
    {Class::By, " x by "},
    {Class::Unit, " unit units "},
    {Class::Pixel, " pixel pixels px "},
    {Class::Display, " display bitmap resolution "},
    {Class::Screen, " screen window "},
    {Class::Width, " width widths w wide "},
    {Class::Height, " height heights h high heigth hight "},
    {Class::Size, " size sizes dim dims dimension dimensions "},
    {Class::Base, " base "},
    {Class::Filler, " in is are to of at as be should must and both the set setting settings for "},
};

// A base on the menu of MARS's BitmapDisplay.
struct NamedBase {
  std::string_view first_word;
  std::string_view second_word;  // if empty, any will do
  uint32_t (*address)(const isa::MemoryLayout&);
  bool must_end = false;  // since before other words it means something else
};

constexpr auto global_data = [](const isa::MemoryLayout& layout) { return layout.data.first; };
constexpr auto global_pointer = [](const isa::MemoryLayout& layout) {
  return layout.global_pointer;
};
constexpr auto static_data = [](const isa::MemoryLayout& layout) { return layout.data_base; };
constexpr auto heap = [](const isa::MemoryLayout& layout) { return layout.heap_base; };
constexpr auto memory_map = [](const isa::MemoryLayout& layout) { return layout.devices.first; };

constexpr NamedBase named_bases[] = {
    {"global", "data", global_data},
    {"gp", "", global_pointer},
    {"static", "", static_data},
    {"heap", "", heap},
    {"memory", "map", memory_map},
    // What people make of those.
    {"global", "pointer", global_pointer},
    {"static", "data", static_data},
    {.first_word = "global", .second_word = "", .address = global_data, .must_end = true},
    {.first_word = "memory", .second_word = "mapped", .address = memory_map, .must_end = true},
    {.first_word = "mmio", .second_word = "", .address = memory_map, .must_end = true},
};

// The two words may be joined, or have a space, `-` or `_` between them.
std::optional<Word> take_named_base(std::string_view& text, const isa::MemoryLayout& layout) {
  for (const NamedBase& base : named_bases) {
    if (!text.starts_with(base.first_word)) continue;
    std::string_view rest = text.substr(base.first_word.size());
    if (!base.second_word.empty()) {
      rest.remove_prefix(std::min(rest.find_first_not_of(" \t-_"), rest.size()));
      if (!rest.starts_with(base.second_word)) continue;
      rest.remove_prefix(base.second_word.size());
    }
    const bool word_goes_on =
        !rest.empty() && is_ascii_letter(rest[0]) && !rest.starts_with("address");
    const bool comment_goes_on =
        std::ranges::any_of(rest, is_ascii_letter) || std::ranges::any_of(rest, is_digit);
    if (word_goes_on || (base.must_end && comment_goes_on)) continue;
    text = rest;
    return Word{Class::Address, base.address(layout)};
  }
  return std::nullopt;
}

Word classify_name(std::string_view name) {
  const std::string padded = " " + std::string(name) + " ";
  for (const auto& [word_class, words] : vocabulary) {
    if (words.find(padded) != std::string_view::npos) return {word_class};
  }
  return {Class::Other};
}

Word take_number(std::string_view& text, const isa::MemoryLayout& layout) {
  const bool prefixed = text.starts_with("0x");
  if (prefixed) text.remove_prefix(2);
  // Eight digits from 100 on are an address whose 0x was left out.
  const size_t digits = std::ranges::find_if_not(text, is_digit) - text.begin();
  const bool hexadecimal = prefixed || (digits == 8 && text.starts_with("100"));
  uint32_t value = 0;
  const char* end = text.data() + text.size();
  text = {std::from_chars(text.data(), end, value, hexadecimal ? 16 : 10).ptr, end};
  if (!hexadecimal && value <= 4096) return {Class::Number, value};
  const bool can_be_base = layout.data.contains(value) || value == layout.devices.first;
  return {can_be_base && value % 4 == 0 ? Class::Address : Class::Other, value};
}

// Takes `unitwidth` as two words.
size_t name_size(std::string_view text) {
  const std::string_view name(text.begin(), std::ranges::find_if_not(text, is_ascii_letter));
  for (const std::string_view suffix : {"width", "height", "address"}) {
    if (name.ends_with(suffix) && name != suffix) return name.size() - suffix.size();
  }
  return name.size();
}

std::vector<Word> split(std::string_view text, const isa::MemoryLayout& layout) {
  std::vector<Word> words;
  while (!text.empty()) {
    if (is_digit(text[0])) {
      words.push_back(take_number(text, layout));
    } else if (const auto base = take_named_base(text, layout)) {
      words.push_back(*base);
    } else if (is_ascii_letter(text[0])) {
      const size_t size = name_size(text);
      const bool is_register = size == 1 && text.size() > 1 && is_digit(text[1]) && text[0] != 'x';
      words.push_back(is_register ? Word{Class::Other} : classify_name(text.substr(0, size)));
      text.remove_prefix(is_register ? 2 : size);
    } else {
      if (text.starts_with('*') || text.starts_with("\u00d7")) words.push_back({Class::By});
      text.remove_prefix(1);
    }
  }
  return words;
}

bool is_menu_unit(uint32_t pixels) { return std::has_single_bit(pixels) && pixels <= 32; }
bool is_menu_side(uint32_t pixels) {
  return std::has_single_bit(pixels) && pixels >= 64 && pixels <= 1024;
}

class Reader {
 public:
  explicit Reader(std::span<const Word> words) : words_(words) {}

  DisplayClaims read() {
    claims_.names_display = has(Class::Display);
    const bool listed = claims_.names_display && read_list();
    if (!listed) {
      while (next_ < words_.size()) step();
    }
    const auto address = std::ranges::find(words_, Class::Address, &Word::is);
    const bool gives_base = has(Class::Base) || (claims_.names_display && claims_.count() > 0);
    if (gives_base && address != words_.end()) claims_.base = address->value;
    return claims_;
  }

 private:
  bool has(Class wanted) const { return std::ranges::count(words_, wanted, &Word::is) != 0; }
  Class peek(size_t ahead = 0) const {
    return next_ + ahead < words_.size() ? words_[next_ + ahead].is : Class::Other;
  }

  // Four numbers in the order of MARS's menus, with nothing between them.
  bool read_list() {
    std::vector<uint32_t> run;
    for (const Word& word : words_) {
      if (word.is == Class::By) continue;
      if (word.is != Class::Number) {
        run.clear();
        continue;
      }
      run.push_back(word.value);
      if (run.size() == 4 && is_menu_unit(run[0]) && is_menu_unit(run[1]) && is_menu_side(run[2]) &&
          is_menu_side(run[3])) {
        claims_.add({run[0], run[1], run[2], run[3]});
        return true;
      }
    }
    return false;
  }

  void step() {
    const Word word = words_[next_++];
    switch (word.is) {
      case Class::Pixel:
        // "pixel size" is the unit, but "width in pixels" is not.
        if (width_ || height_ || !is_dimension(peek()) || after_number()) break;
        [[fallthrough]];
      case Class::Unit:
      case Class::Display:
      case Class::Screen: name_subject(word.is == Class::Pixel ? Class::Unit : word.is); break;
      case Class::Width: width_ = true; break;
      case Class::Height: height_ = true; break;
      case Class::Size: sized_ = true; break;
      case Class::Number: number(word.value); break;
      case Class::By:
      case Class::Filler: break;
      default: forget(); subject_ = Class::Other;
    }
  }

  static bool is_dimension(Class word) {
    return word == Class::Width || word == Class::Height || word == Class::Size;
  }
  bool after_number() const { return next_ >= 2 && words_[next_ - 2].is == Class::Number; }

  void name_subject(Class subject) {
    // "display width in units" counts something else.
    const bool other_measure =
        subject == Class::Unit && subject_ != Class::Other && (width_ || height_);
    if (other_measure) forget();
    subject_ = other_measure ? Class::Other : subject;
    just_named_ = !other_measure;
  }

  void number(uint32_t first) {
    const bool is_pair = peek() == Class::By && peek(1) == Class::Number;
    if (is_pair) {
      const uint32_t second = words_[next_ + 1].value;
      next_ += 2;
      pair(first, second);
    } else if (width_ || height_) {
      const bool two = width_ && height_ && peek() == Class::Number;
      claim(subject_, width_ ? first : 0, two ? words_[next_++].value : height_ ? first : 0);
    } else if (subject_ == Class::Unit && (sized_ || (just_named_ && claims_.names_display))) {
      if (is_menu_unit(first)) claim(subject_, first, first);
    }
    forget();
  }

  // The noun may come before the pair or after it, but the numbers must suit it.
  void pair(uint32_t first, uint32_t second) {
    if (peek() == Class::By) return;  // arithmetic, as in 64*64*4
    const Class before = just_named_ || sized_ || width_ ? subject_ : Class::Other;
    const Class after = peek(peek() == Class::Pixel ? 1 : 0);
    if (is_menu_unit(first) && is_menu_unit(second)) {
      const bool named = before == Class::Unit || (after == Class::Unit && claims_.names_display);
      if (named) claim(Class::Unit, first, second);
    } else if (before == Class::Display || after == Class::Display) {
      if (first >= 64 && second >= 64) claim(Class::Display, first, second);
    } else if (is_menu_side(first) && is_menu_side(second)) {
      claim(Class::Screen, first, second);
      claims_.names_display |= peek() == Class::Pixel;
    }
  }

  void claim(Class subject, uint32_t width, uint32_t height) {
    if (subject == Class::Unit) {
      claims_.add({.unit_width = width, .unit_height = height});
    } else if (subject != Class::Other || is_menu_side(std::max(width, height))) {
      claims_.add({.width = width, .height = height});
    }
  }

  void forget() { width_ = height_ = sized_ = just_named_ = false; }

  std::span<const Word> words_;
  size_t next_ = 0;
  DisplayClaims claims_;
  Class subject_ = Class::Other;  // lasts through "display width 512, height 256"
  bool just_named_ = false;
  bool width_ = false;
  bool height_ = false;
  bool sized_ = false;
};

constexpr std::array sizes = {&DisplayClaims::unit_width, &DisplayClaims::unit_height,
                              &DisplayClaims::width, &DisplayClaims::height};

// Far cheaper than splitting, and false for nearly every comment.
bool may_claim(std::string_view comment) {
  constexpr std::string_view stems[] = {"unit",       "pixel",  "display", "bitmap",
                                        "resolution", "screen", "width",   "height"};
  const auto has = [&](std::string_view stem) { return comment.find(stem) != comment.npos; };
  return has("base") || (std::ranges::any_of(comment, is_digit) && std::ranges::any_of(stems, has));
}

}  // namespace

int DisplayClaims::count() const {
  return std::ranges::count_if(sizes, [&](auto size) { return this->*size != 0; }) + (base ? 1 : 0);
}

void DisplayClaims::add(const DisplayClaims& later) {
  for (const auto size : sizes) {
    if (this->*size == 0) this->*size = later.*size;
  }
  if (!base) base = later.base;
  names_display |= later.names_display;
}

DisplayClaims read_claims(std::string_view comment, const isa::MemoryLayout& layout) {
  const std::string text = lower_case(comment.substr(0, 400));
  if (!may_claim(text)) return {};
  const std::vector<Word> words = split(text, layout);
  DisplayClaims claims = Reader(words).read();
  // MARS's other tool is called "Keyboard and Display", and has a base address of its own.
  if (claims.base == layout.devices.first && text.find("keyboard") != std::string::npos) {
    claims.base.reset();
  }
  return claims;
}

}  // namespace marsc::frontend
