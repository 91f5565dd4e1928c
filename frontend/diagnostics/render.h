// Diagnostics as text. Control characters from the user's files come out as visible escapes.
#pragma once

#include <span>
#include <string>

#include "frontend/diagnostics/diagnostic.h"

namespace marsc::frontend {

enum class Colour : uint8_t { Off, On };

// Place, message, source line, caret, trail and help.
std::string render(std::span<const Diagnostic> diagnostics, Colour colour = Colour::Off);

// In the layout of MARS's ErrorList: a line for each, warnings first.
std::string render_as_mars(std::span<const Diagnostic> diagnostics);

}  // namespace marsc::frontend
