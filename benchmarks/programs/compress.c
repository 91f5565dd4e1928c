// Compresses text by LZ77 with hash chains into a stream of bits, and expands it again.
#include "common.h"
enum { ROUNDS = 100 };
enum { SIZE = 40000, WINDOW_BITS = 12, WINDOW = 1 << WINDOW_BITS, HEADS = 4096, WORDS = 300 };
enum { SHORTEST = 3, LONGEST = 34, LENGTH_BITS = 5, TRIES = 16 };

typedef struct {
  uint8_t* at;
  uint32_t held;
  int count;
} Bits;

static uint8_t original[SIZE + LONGEST], packed[2 * SIZE], restored[SIZE];
static char vocabulary[WORDS][10];
static int head[HEADS], previous[WINDOW];

static void put_bits(Bits* bits, uint32_t value, int count) {
  bits->held |= value << bits->count;
  for (bits->count += count; bits->count >= 8; bits->count -= 8) {
    *bits->at++ = (uint8_t)bits->held;
    bits->held >>= 8;
  }
}

static int get_bits(Bits* bits, int count) {
  for (; bits->count < count; bits->count += 8) bits->held |= (uint32_t)*bits->at++ << bits->count;
  int value = (int)(bits->held & ((1u << count) - 1));
  bits->held >>= count;
  bits->count -= count;
  return value;
}

static int hash_at(const uint8_t* p) { return (p[0] << 8 ^ p[1] << 4 ^ p[2]) & (HEADS - 1); }

static int longest_match(const uint8_t* in, int at, int size, int* distance) {
  int best = 0, limit = size - at < LONGEST ? size - at : LONGEST;
  int from = head[hash_at(in + at)];
  for (int tries = 0; tries < TRIES && from >= 0 && at - from < WINDOW; tries++) {
    int length = 0;
    while (length < limit && in[from + length] == in[at + length]) length++;
    if (length > best) best = length, *distance = at - from;
    from = previous[from % WINDOW];
  }
  return best;
}

static int compress(const uint8_t* in, int size, uint8_t* out) {
  Bits bits = {out, 0, 0};
  for (int i = 0; i < HEADS; i++) head[i] = -1;
  for (int at = 0; at < size;) {
    int distance = 0, length = longest_match(in, at, size, &distance);
    if (length >= SHORTEST) {
      put_bits(&bits, (uint32_t)distance << 1 | 1, WINDOW_BITS + 1);
      put_bits(&bits, (uint32_t)(length - SHORTEST), LENGTH_BITS);
    } else {
      put_bits(&bits, (uint32_t)in[at] << 1, 9);
      length = 1;
    }
    for (; length > 0; length--, at++) {
      previous[at % WINDOW] = head[hash_at(in + at)];
      head[hash_at(in + at)] = at;
    }
  }
  put_bits(&bits, 0, 7);
  return (int)(bits.at - out);
}

static void expand(uint8_t* in, uint8_t* out, int size) {
  Bits bits = {in, 0, 0};
  for (const uint8_t* end = out + size; out < end;) {
    if (get_bits(&bits, 1)) {
      const uint8_t* from = out - get_bits(&bits, WINDOW_BITS);
      for (int n = get_bits(&bits, LENGTH_BITS) + SHORTEST; n > 0; n--) *out++ = *from++;
    } else {
      *out++ = (uint8_t)get_bits(&bits, 8);
    }
  }
}

int main(void) {
  for (int w = 0; w < WORDS; w++)
    for (int i = 1 + random_below(7); i >= 0; i--)
      vocabulary[w][i] = (char)('a' + random_below(26));
  uint32_t sum = 0;
  for (int round = 0; round < ROUNDS; round++) {
    for (int at = 0; at < SIZE; original[at++] = ' ')
      for (const char* c = vocabulary[random_below(1 + random_below(WORDS))]; *c; c++)
        original[at++] = (uint8_t)*c;
    sum = mix(sum, (uint32_t)compress(original, SIZE, packed));
    expand(packed, restored, SIZE);
    for (int i = 0; i < SIZE; i++) sum += restored[i] != original[i];
  }
  print_checksum(sum);
}
