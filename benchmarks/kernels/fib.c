// The C twin of fib.asm.
#include <stdio.h>
enum { N = 37 };
int fib(int n) { return n <= 1 ? n : fib(n - 1) + fib(n - 2); }
int main(void) { printf("%d", fib(N)); }
