// The first pass: gives each line of a unit its meaning and its place.
#pragma once

#include "frontend/layout/data_segment.h"
#include "frontend/layout/symbols.h"
#include "frontend/layout/text_segment.h"
#include "frontend/syntax/unit.h"

namespace marsc::frontend {

// What the units of a program are assembled into, one after another.
struct Sections {
  explicit Sections(Context& context)
      : symbols(context),
        text(context, symbols),
        data(context, symbols),
        extern_address(context.layout().extern_base) {}

  Symbols symbols;
  TextSegment text;
  DataSegment data;
  uint32_t extern_address;
};

void parse_unit(Context& context, Unit& unit, Sections& sections);

}  // namespace marsc::frontend
