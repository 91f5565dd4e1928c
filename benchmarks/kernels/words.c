// The C twin of words.asm.
#include <stdio.h>
enum { REPS = 600 };
unsigned seed = 2024;
int known, counts[256];
char table[256][16], word[16], mirror[16], text[4001];
static void write_text(char* t, int n) {
  int run = 0;
  for (int i = 0; i < n; i++) {
    seed = seed * 1103515245 + 12345;
    char c = "abABabAc"[seed >> 29];
    if (++run > 5 || (seed >> 20 & 7) == 0) c = ' ', run = 0;
    t[i] = c;
  }
}
static char to_lower(char c) { return c < 'A' || c > 'Z' ? c : c + 32; }
static const char* read_word(const char* from, char* to) {
  while (*from == ' ') from++;
  while (*from > ' ') *to++ = to_lower(*from++);
  *to = 0;
  return from;
}
static int length(const char* s) {
  int n = 0;
  while (s[n]) n++;
  return n;
}
static void copy(char* to, const char* from) {
  while ((*to++ = *from++)) continue;
}
static int compare(const char* a, const char* b) {
  while (*a == *b && *a) a++, b++;
  return *a - *b;
}
static void reverse(char* s) {
  for (char* end = s + length(s) - 1; s < end; s++, end--) {
    char c = *s;
    *s = *end;
    *end = c;
  }
}
static int count_word(const char* w) {
  int i = 0;
  while (i < known && compare(table[i], w) != 0) i++;
  if (i == known) {
    if (i == 256) return 0;
    copy(table[i], w);
    counts[known++] = 0;
  }
  return ++counts[i];
}
int main(void) {
  unsigned sum = 0;
  for (int r = 0; r < REPS; r++) {
    write_text(text, 4000);
    known = 0;
    for (const char* rest = read_word(text, word); word[0]; rest = read_word(rest, word)) {
      sum = sum * 31 + count_word(word);
      copy(mirror, word);
      reverse(mirror);
      if (compare(mirror, word) == 0) sum++;
    }
  }
  printf("%d", (int)sum);
}
