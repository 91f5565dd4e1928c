// The C twin of matmul.asm.
#include <stdio.h>
enum { REPS = 350 };
int A[10000], B[10000], C[10000];
static void matmul(int* a, int* b, int* c, int n) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      int s = 0;
      for (int k = 0; k < n; k++) s += a[i * n + k] * b[k * n + j];
      c[i * n + j] = s;
    }
}
int main(void) {
  unsigned sum = 0;
  for (int i = 0; i < 10000; i++) {
    A[i] = i & 15;
    B[i] = (i & 7) - 3;
  }
  for (int r = 0; r < REPS; r++) {
    matmul(A, B, C, 100);
    sum = sum * 31 + C[r];
    A[r] = sum & 15;
  }
  printf("%d", (int)sum);
}
