// The C twin of sieve.asm.
#include <stdio.h>
enum { REPS = 400 };
char flags[100000];
static int sieve(char* f, int n) {
  int count = 0;
  for (int i = 0; i < n; i++) f[i] = 1;
  for (int i = 2; i < n; i++)
    if (f[i]) {
      count++;
      for (int j = i + i; j < n; j += i) f[j] = 0;
    }
  return count;
}
int main(void) {
  int sum = 0;
  for (int r = 0; r < REPS; r++) sum += sieve(flags, 100000);
  printf("%d", sum);
}
