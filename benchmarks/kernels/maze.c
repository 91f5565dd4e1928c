// The C twin of maze.asm.
#include <stdio.h>
enum { REPS = 2000 };
unsigned seed = 5;
int step_x[] = {1, 0, -1, 0}, step_y[] = {0, 1, 0, -1};
char grid[2500];
static void build(void) {
  for (int i = 0; i < 2500; i++) {
    seed = seed * 1103515245 + 12345;
    grid[i] = seed >> 29 > 2 ? '.' : '#';
  }
}
static int is_open(int x, int y) {
  return x >= 0 && y >= 0 && x < 50 && y < 50 && grid[y * 50 + x] == '.';
}
static int flood(int x, int y) {
  int stack[5000], depth = 0, area = 0;
  grid[y * 50 + x] = 'o';
  stack[depth++] = x, stack[depth++] = y;
  while (depth > 0) {
    y = stack[--depth], x = stack[--depth];
    area++;
    for (int side = 0; side < 4; side++) {
      int u = x + step_x[side], v = y + step_y[side];
      if (!is_open(u, v)) continue;
      grid[v * 50 + u] = 'o';
      stack[depth++] = u, stack[depth++] = v;
    }
  }
  return area;
}
int main(void) {
  unsigned sum = 0;
  for (int r = 0; r < REPS; r++) {
    build();
    for (int y = 0; y < 50; y++)
      for (int x = 0; x < 50; x++)
        if (is_open(x, y)) sum = sum * 31 + flood(x, y);
  }
  printf("%d", (int)sum);
}
