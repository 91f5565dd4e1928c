// The C twin of cipher.asm.
#include <stdio.h>
enum { REPS = 8000 };
char key[] = "MARSHMALLOW", vowels[] = "AEIOU";
char phrase[] = "The quick brown fox, aged 12, jumps over the lazy dog. ";
int counts[26];
char message[2001], secret[2001];
static void upper(const char* from, char* to) {
  char c;
  do {
    c = *from++;
    if (c >= 'a' && c <= 'z') c -= 32;
    *to++ = c;
  } while (c);
}
static void encrypt(char* text, const char* word) {
  for (const char* k = word; *text; text++) {
    if (*text < 'A' || *text > 'Z') continue;
    if (!*k) k = word;
    int c = *text + *k++ - 'A';
    *text = c > 'Z' ? c - 26 : c;
  }
}
static int tally(const char* text) {
  for (int i = 0; i < 26; i++) counts[i] = 0;
  for (; *text; text++)
    if (*text >= 'A') counts[*text - 'A']++;
  int total = 0;
  for (const char* v = vowels; *v; v++) total += counts[*v - 'A'];
  return total;
}
int main(void) {
  for (int i = 0, j = 0; i < 2000; i++) {
    if (!phrase[j]) j = 0;
    message[i] = phrase[j++];
  }
  unsigned sum = 0;
  for (int r = 0; r < REPS; r++) {
    upper(message, secret);
    encrypt(secret, key);
    sum = sum * 31 + tally(secret);
    key[r % 11] = 'A' + sum % 26;
  }
  printf("%d", (int)sum);
}
