// The C twin of life.asm.
#include <stdio.h>
enum { REPS = 10000 };
int rows = 40, cols = 60;
char board[2400], next[2400];
static int step(int height, int width) {
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++) {
      int living = 0;
      for (int v = y - 1; v <= y + 1; v++) {
        if (v < 0 || v >= height) continue;
        for (int u = x - 1; u <= x + 1; u++)
          if (u >= 0 && u < width) living += board[v * width + u];
      }
      next[y * width + x] = living == 4 ? board[y * width + x] : living == 3;
    }
  int population = 0;
  for (int i = 0; i < height * width; i++) population += board[i] = next[i];
  return population;
}
int main(void) {
  int height = rows, width = cols;
  unsigned seed = 7, sum = 0;
  for (int r = 0; r < REPS; r++) {
    for (int i = 0; i < 40; i++) {
      seed = seed * 1103515245 + 12345;
      board[(int)(seed >> 16) % (height * width)] = 1;
    }
    sum = sum * 31 + step(height, width);
  }
  printf("%d", (int)sum);
}
