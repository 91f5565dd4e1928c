// SHA-1, a table-driven CRC-32 and Adler-32 of a buffer.
#include "common.h"
enum { ROUNDS = 300 };
enum { SIZE = 65536 };

static uint8_t message[SIZE];
static uint32_t crc_table[256];

static uint32_t rotate(uint32_t x, int n) { return x << n | x >> (32 - n); }

static void sha1_block(uint32_t state[5], const uint8_t* block) {
  uint32_t w[80];
  for (int i = 0; i < 16; i++, block += 4)
    w[i] = (uint32_t)block[0] << 24 | block[1] << 16 | block[2] << 8 | block[3];
  for (int i = 16; i < 80; i++) w[i] = rotate(w[i - 3] ^ w[i - 8] ^ w[i - 14] ^ w[i - 16], 1);
  uint32_t a = state[0], b = state[1], c = state[2], d = state[3], e = state[4];
  for (int i = 0; i < 80; i++) {
    uint32_t f = i < 20   ? ((b & c) | (~b & d)) + 0x5a827999
                 : i < 40 ? (b ^ c ^ d) + 0x6ed9eba1
                 : i < 60 ? ((b & c) | (b & d) | (c & d)) + 0x8f1bbcdc
                          : (b ^ c ^ d) + 0xca62c1d6;
    uint32_t next = rotate(a, 5) + f + e + w[i];
    e = d, d = c, c = rotate(b, 30), b = a, a = next;
  }
  state[0] += a, state[1] += b, state[2] += c, state[3] += d, state[4] += e;
}

static uint32_t sha1(const uint8_t* data, int size) {
  uint32_t state[5] = {0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476, 0xc3d2e1f0};
  for (int at = 0; at + 64 <= size; at += 64) sha1_block(state, data + at);
  return state[0] ^ state[1] ^ state[2] ^ state[3] ^ state[4];
}

static uint32_t crc32(const uint8_t* data, int size) {
  uint32_t crc = ~0u;
  for (int i = 0; i < size; i++) crc = crc_table[(crc ^ data[i]) & 255] ^ crc >> 8;
  return ~crc;
}

static uint32_t adler32(const uint8_t* data, int size) {
  uint32_t a = 1, b = 0;
  while (size > 0) {
    int run = size < 5552 ? size : 5552;
    for (size -= run; run > 0; run--) a += *data++, b += a;
    a %= 65521, b %= 65521;
  }
  return b << 16 | a;
}

int main(void) {
  for (uint32_t i = 0; i < 256; i++) {
    uint32_t crc = i;
    for (int bit = 0; bit < 8; bit++) crc = crc & 1 ? 0xedb88320 ^ crc >> 1 : crc >> 1;
    crc_table[i] = crc;
  }
  for (int i = 0; i < SIZE; i++) message[i] = (uint8_t)random_word();
  uint32_t sum = 0;
  for (int round = 0; round < ROUNDS; round++) {
    int size = SIZE - random_below(1000);
    sum = mix(mix(mix(sum, sha1(message, size)), crc32(message, size / 2)), adler32(message, size));
    message[random_below(SIZE)] = (uint8_t)sum;
  }
  print_checksum(sum);
}
