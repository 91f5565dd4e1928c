// Convolves two signals by the fast Fourier transform, in doubles.
#include "common.h"
enum { ROUNDS = 500 };
enum { SIZE = 2048 };

typedef struct {
  double re, im;
} Complex;

static Complex roots[SIZE / 2], signal[SIZE], filter[SIZE];

static Complex multiply(Complex a, Complex b) {
  return (Complex){a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

static Complex turn(double angle) {
  Complex sum = {1, 0}, term = {1, 0};
  for (int n = 1; n < 30; n++) {
    term = multiply(term, (Complex){0, angle / n});
    sum.re += term.re, sum.im += term.im;
  }
  return sum;
}

static void reverse_bits(Complex* x, int n) {
  for (int i = 1, j = 0; i < n; i++) {
    int bit = n >> 1;
    for (; j & bit; bit >>= 1) j ^= bit;
    j ^= bit;
    if (i < j) {
      Complex held = x[i];
      x[i] = x[j];
      x[j] = held;
    }
  }
}

static void transform(Complex* x, int n, double direction) {
  reverse_bits(x, n);
  for (int half = 1, stride = n / 2; half < n; half *= 2, stride /= 2)
    for (int start = 0; start < n; start += 2 * half)
      for (int k = 0; k < half; k++) {
        Complex *low = &x[start + k], *high = low + half;
        double re = roots[k * stride].re, im = direction * roots[k * stride].im;
        double odd_re = high->re * re - high->im * im, odd_im = high->re * im + high->im * re;
        high->re = low->re - odd_re, high->im = low->im - odd_im;
        low->re += odd_re, low->im += odd_im;
      }
}

int main(void) {
  for (int k = 0; k < SIZE / 2; k++) roots[k] = turn(-2 * 3.141592653589793 * k / SIZE);
  uint32_t sum = 0;
  for (int round = 0; round < ROUNDS; round++) {
    for (int i = 0; i < SIZE; i++) {
      signal[i].re = i < SIZE / 2 ? random_below(100) : 0;
      filter[i].re = i < SIZE / 2 ? random_below(100) : 0;
      signal[i].im = filter[i].im = 0;
    }
    transform(signal, SIZE, 1);
    transform(filter, SIZE, 1);
    for (int i = 0; i < SIZE; i++) signal[i] = multiply(signal[i], filter[i]);
    transform(signal, SIZE, -1);
    for (int i = 0; i < SIZE; i++) sum = mix(sum, (uint32_t)(int)(signal[i].re / SIZE + 0.5));
  }
  print_checksum(sum);
}
