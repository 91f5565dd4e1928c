// The C twin of queens.asm.
#include <stdio.h>
#include <stdlib.h>
enum { N = 12 };
int columns[16];
static int is_safe(int row, int column) {
  for (int i = 0; i < row; i++)
    if (columns[i] == column || abs(columns[i] - column) == row - i) return 0;
  return 1;
}
static int solve(int row, int n) {
  if (row == n) return 1;
  int ways = 0;
  for (int column = 0; column < n; column++)
    if (is_safe(row, column)) {
      columns[row] = column;
      ways += solve(row + 1, n);
    }
  return ways;
}
int main(void) {
  int ways = 0;
  for (int column = 0; column < N / 2; column++) {
    columns[0] = column;
    ways += solve(1, N);
  }
  printf("%d", ways);
}
