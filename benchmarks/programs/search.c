// Searches text three ways: Knuth-Morris-Pratt, Horspool, and wildcards by backtracking.
#include "common.h"
enum { ROUNDS = 100 };
enum { SIZE = 30000, MAX_PATTERN = 16 };

static char text[SIZE + 1];

static int length_of(const char* s) {
  const char* end = s;
  while (*end) end++;
  return (int)(end - s);
}

static int count_by_borders(const char* s, const char* pattern) {
  int border[MAX_PATTERN], n = length_of(pattern), count = 0;
  border[0] = 0;
  for (int i = 1, k = 0; i < n; i++) {
    while (k > 0 && pattern[i] != pattern[k]) k = border[k - 1];
    if (pattern[i] == pattern[k]) k++;
    border[i] = k;
  }
  for (int k = 0; *s; s++) {
    while (k > 0 && *s != pattern[k]) k = border[k - 1];
    if (*s == pattern[k]) k++;
    if (k == n) count++, k = border[k - 1];
  }
  return count;
}

static int count_by_skips(const char* s, const char* pattern) {
  int skip[128], n = length_of(pattern), size = length_of(s), count = 0;
  for (int c = 0; c < 128; c++) skip[c] = n;
  for (int i = 0; i < n - 1; i++) skip[(int)pattern[i]] = n - 1 - i;
  for (int at = 0; at + n <= size; at += skip[(int)s[at + n - 1]]) {
    int i = n - 1;
    while (i >= 0 && s[at + i] == pattern[i]) i--;
    count += i < 0;
  }
  return count;
}

// Whether a line fits a pattern in which ? is any letter and * is any run of them.
static int fits(const char* line, const char* pattern) {
  for (; *pattern; line++, pattern++) {
    if (*pattern == '*') {
      while (!fits(line, pattern + 1))
        if (*line++ <= '\n') return 0;
      return 1;
    }
    if (*line <= '\n' || (*pattern != '?' && *pattern != *line)) return 0;
  }
  return *line <= '\n';
}

static int count_lines(const char* s, const char* pattern) {
  int count = 0;
  while (*s) {
    count += fits(s, pattern);
    while (*s && *s++ != '\n') continue;
  }
  return count;
}

static char random_letter(void) { return "eeettaaoinshr  d"[random_below(16)]; }

int main(void) {
  uint32_t sum = 0;
  for (int round = 0; round < ROUNDS; round++) {
    for (int i = 0; i < SIZE; i++) text[i] = random_below(40) ? random_letter() : '\n';
    for (int n = 3; n < 7; n++) {
      char pattern[MAX_PATTERN] = {0};
      for (int i = 0; i < n; i++) pattern[i] = random_letter();
      sum = mix(sum, (uint32_t)count_by_borders(text, pattern));
      sum = mix(sum, (uint32_t)count_by_skips(text, pattern));
      pattern[0] = pattern[n / 2] = pattern[n] = '*';
      if (n > 4) pattern[n - 2] = '?';
      sum = mix(sum, (uint32_t)count_lines(text, pattern));
    }
  }
  print_checksum(sum);
}
