// The C twin of heat.asm.
#include <stdio.h>
enum { STEPS = 20000 };
int first[128 * 128], second[128 * 128];
static void spread(const int* from, int* to, int n) {
  for (int y = 1; y < n - 1; y++)
    for (int x = 1; x < n - 1; x++) {
      int i = y * n + x;
      to[i] = (4 * from[i] + from[i - 1] + from[i + 1] + from[i - n] + from[i + n]) >> 3;
    }
}
int main(void) {
  unsigned sum = 0;
  int *from = first, *to = second;
  for (int s = 0; s < STEPS; s++) {
    int hot = (s * 37 % 126 + 1) * 128 + s * 11 % 126 + 1;
    from[hot] = 1000000;
    spread(from, to, 128);
    sum = sum * 31 + to[hot];
    int* old = from;
    from = to;
    to = old;
  }
  printf("%d", (int)sum);
}
