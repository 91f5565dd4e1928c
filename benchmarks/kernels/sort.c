// The C twin of sort.asm.
#include <stdio.h>
enum { REPS = 40 };
unsigned seed = 12345, sum;
int array[4000];
static void randomize(int* a, int n) {
  for (int i = 0; i < n; i++) a[i] = (seed = seed * 1103515245 + 12345) >> 16;
}
static void checksum(int* a, int n) {
  for (int i = 0; i < n; i++) sum = sum * 31 + a[i];
}
static void insertion(int* a, int n) {
  for (int i = 1; i < n; i++) {
    int key = a[i], j = i - 1;
    for (; j >= 0 && a[j] > key; j--) a[j + 1] = a[j];
    a[j + 1] = key;
  }
}
static void bubble(int* a, int n) {
  for (int i = n - 1; i > 0; i--)
    for (int j = 0; j < i; j++)
      if (a[j] > a[j + 1]) {
        int t = a[j];
        a[j] = a[j + 1];
        a[j + 1] = t;
      }
}
int main(void) {
  for (int r = 0; r < REPS; r++) {
    randomize(array, 4000);
    insertion(array, 4000);
    checksum(array, 4000);
    randomize(array, 500);
    bubble(array, 500);
    checksum(array, 500);
  }
  printf("%d", (int)sum);
}
