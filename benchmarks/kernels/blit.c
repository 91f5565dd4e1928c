// The C twin of blit.asm.
#include <stdio.h>
enum { FRAMES = 200000 };
int screen[4096], sprite[64];
static void fill(int c) {
  for (int i = 0; i < 4096; i++) screen[i] = c;
}
static void blit(int x, int y) {
  for (int r = 0; r < 8; r++)
    for (int c = 0; c < 8; c++)
      if (sprite[r * 8 + c]) screen[(y + r) * 64 + x + c] = sprite[r * 8 + c];
}
int main(void) {
  unsigned sum = 0;
  for (int i = 0; i < 64; i++) sprite[i] = (i & 5) * i;
  for (int f = 0; f < FRAMES; f++) {
    fill(f);
    for (int s = 0; s < 16; s++) blit((s * 5 + f) & 31, (s * 3 + f) & 31);
    sum = sum * 31 + screen[f & 4095];
  }
  printf("%d", (int)sum);
}
