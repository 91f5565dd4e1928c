// The C twin of digits.asm.
#include <stdio.h>
enum { LIMIT = 1500000 };
static int digit_sum(int n) {
  int sum = 0;
  for (; n != 0; n /= 10) sum += n % 10;
  return sum;
}
static int reverse(int n) {
  int reversed = 0;
  for (; n > 0; n /= 10) reversed = reversed * 10 + n % 10;
  return reversed;
}
static int count_bits(unsigned n) {
  int count = 0;
  do count += n & 1;
  while (n >>= 1);
  return count;
}
static int gcd(int a, int b) { return b == 0 ? a : gcd(b, a % b); }
static int max(int a, int b) { return a >= b ? a : b; }
static int absolute(int n) { return n >= 0 ? n : -n; }
static int score(int n) {
  int digits = digit_sum(n);
  return digits + max(gcd(digits, count_bits(n)), 3) + absolute(reverse(n) - n);
}
int main(void) {
  unsigned sum = 0;
  for (int n = 1; n <= LIMIT; n++) sum = sum * 31 + score(n);
  printf("%d", (int)sum);
}
