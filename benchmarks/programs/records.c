// Sorts and searches records through function pointers, as the C library's qsort and bsearch do.
#include "common.h"
enum { ROUNDS = 100 };
enum { COUNT = 2000 };

typedef struct {
  int id;
  short age, score;
  char name[8];
} Record;
typedef int Compare(const void*, const void*);

static Record records[COUNT];

static int by_id(const void* a, const void* b) {
  int x = ((const Record*)a)->id, y = ((const Record*)b)->id;
  return (x > y) - (x < y);
}

static int by_name(const void* a, const void* b) {
  const char *x = ((const Record*)a)->name, *y = ((const Record*)b)->name;
  while (*x && *x == *y) x++, y++;
  return *x - *y;
}

static int by_age_then_score(const void* a, const void* b) {
  const Record *x = a, *y = b;
  return x->age != y->age ? x->age - y->age : y->score - x->score;
}

Compare* orders[] = {by_id, by_name, by_age_then_score};

// Elements are whole words.
static void swap(void* a, void* b, int size) {
  typedef uint32_t __attribute__((may_alias)) Word;
  for (Word *x = a, *y = b; size > 0; size -= 4, x++, y++) {
    Word held = *x;
    *x = *y;
    *y = held;
  }
}

void sort(void* elements, int count, int size, Compare* compare) {
  char* base = elements;
  while (count > 8) {
    swap(base, base + count / 2 * size, size);
    int low = 0, high = count;
    for (;;) {
      while (++low < count && compare(base + low * size, base) < 0) continue;
      while (compare(base + --high * size, base) > 0) continue;
      if (low >= high) break;
      swap(base + low * size, base + high * size, size);
    }
    swap(base, base + high * size, size);
    sort(base, high, size, compare);
    base += (high + 1) * size;
    count -= high + 1;
  }
  for (int i = 1; i < count; i++)
    for (char* p = base + i * size; p > base && compare(p - size, p) > 0; p -= size)
      swap(p - size, p, size);
}

int lower_bound(const void* key, const void* elements, int count, int size, Compare* compare) {
  int low = 0;
  while (low < count) {
    int middle = (low + count) / 2;
    if (compare((const char*)elements + middle * size, key) < 0) {
      low = middle + 1;
    } else {
      count = middle;
    }
  }
  return low;
}

static void invent(Record* record) {
  record->id = (int)random_word();
  record->age = (short)random_below(80);
  record->score = (short)random_below(1000);
  int length = 3 + random_below(5);
  for (int i = 0; i < length; i++) record->name[i] = (char)('a' + random_below(8));
  record->name[length] = 0;
}

int main(void) {
  uint32_t sum = 0;
  for (int round = 0; round < ROUNDS; round++) {
    for (int i = 0; i < COUNT; i++) invent(&records[i]);
    for (int order = 0; order < 3; order++) {
      sort(records, COUNT, sizeof(Record), orders[order]);
      for (int i = 0; i < COUNT / 4; i++) {
        Record key;
        invent(&key);
        sum = mix(sum, (uint32_t)lower_bound(&key, records, COUNT, sizeof key, orders[order]));
      }
    }
  }
  print_checksum(sum);
}
