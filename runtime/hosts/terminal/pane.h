// The console text that the terminal screen shows beside the picture, without its colours.
#pragma once

#include "runtime/hosts/terminal/canvas.h"
#include "runtime/live/console_text.h"

namespace marsc::runtime {

inline constexpr size_t most_pane_lines = 500;

// Wraps long lines, and shows the last that fit.
void draw_pane(const ConsoleText& text, Canvas& canvas, int left, int top);

}  // namespace marsc::runtime
