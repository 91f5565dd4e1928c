// What the programs share. They are freestanding, so the same source compiles for MIPS and
// natively.
#pragma once
#include <stdint.h>

int putchar(int);

static uint32_t random_state = 2463534242;

static inline uint32_t random_word(void) {
  random_state ^= random_state << 13;
  random_state ^= random_state >> 17;
  random_state ^= random_state << 5;
  return random_state;
}

static inline int random_below(int limit) { return (int)((random_word() >> 16) * limit >> 16); }

static inline uint32_t mix(uint32_t sum, uint32_t value) { return sum * 31 + value; }

static inline void print_checksum(uint32_t sum) {
  for (int shift = 28; shift >= 0; shift -= 4) putchar("0123456789abcdef"[sum >> shift & 15]);
  putchar('\n');
}
