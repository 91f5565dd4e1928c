// The functions of SDL2 that the window and the speaker use.
#pragma once

#define SDL_DISABLE_IMMINTRIN_H
#include <SDL.h>

#include "runtime/os/library.h"

namespace marsc::runtime {

struct Sdl : Library {
  Sdl() : Library("libSDL2-2.0.so.0", "SDL2 (libsdl2-2.0-0)") {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  }

  MARSC_IMPORT(SDL_SetHint);
  MARSC_IMPORT(SDL_InitSubSystem);
  MARSC_IMPORT(SDL_QuitSubSystem);
  MARSC_IMPORT(SDL_GetError);

  MARSC_IMPORT(SDL_GetCurrentVideoDriver);
  MARSC_IMPORT(SDL_GetDisplayUsableBounds);
  MARSC_IMPORT(SDL_CreateWindow);
  MARSC_IMPORT(SDL_DestroyWindow);
  MARSC_IMPORT(SDL_SetWindowTitle);
  MARSC_IMPORT(SDL_SetWindowFullscreen);
  MARSC_IMPORT(SDL_ShowMessageBox);
  MARSC_IMPORT(SDL_CreateRenderer);
  MARSC_IMPORT(SDL_DestroyRenderer);
  MARSC_IMPORT(SDL_GetRendererOutputSize);
  MARSC_IMPORT(SDL_CreateTexture);
  MARSC_IMPORT(SDL_UpdateTexture);
  MARSC_IMPORT(SDL_RenderClear);
  MARSC_IMPORT(SDL_RenderCopy);
  MARSC_IMPORT(SDL_RenderPresent);
  MARSC_IMPORT(SDL_PollEvent);

  MARSC_IMPORT(SDL_OpenAudioDevice);
  MARSC_IMPORT(SDL_PauseAudioDevice);
  MARSC_IMPORT(SDL_CloseAudioDevice);
};

}  // namespace marsc::runtime
