// An open-addressed hash table with string keys: inserts, looks up and removes at random.
#include "common.h"
enum { ROUNDS = 120 };
enum { SLOTS = 8192, NAMES = 7000, NAME_SIZE = 16 };

typedef struct {
  const char* key;
  uint32_t hash;
  int value;
} Slot;
typedef struct {
  Slot* slots;
  uint32_t mask;
  int count;
} Map;

static Slot storage[SLOTS];
static char names[NAMES][NAME_SIZE];

static uint32_t hash_of(const char* key) {
  uint32_t hash = 2166136261;
  while (*key) hash = (hash ^ (uint8_t)*key++) * 16777619;
  return hash;
}

static int are_equal(const char* a, const char* b) {
  while (*a && *a == *b) a++, b++;
  return *a == *b;
}

static Slot* find(const Map* map, const char* key, uint32_t hash) {
  for (uint32_t i = hash & map->mask;; i = (i + 1) & map->mask) {
    Slot* slot = &map->slots[i];
    if (!slot->key || (slot->hash == hash && are_equal(slot->key, key))) return slot;
  }
}

static void add(Map* map, const char* key, int amount) {
  uint32_t hash = hash_of(key);
  Slot* slot = find(map, key, hash);
  if (!slot->key) {
    *slot = (Slot){key, hash, 0};
    map->count++;
  }
  slot->value += amount;
}

static int get(const Map* map, const char* key) {
  const Slot* slot = find(map, key, hash_of(key));
  return slot->key ? slot->value : -1;
}

// Later slots move back into the hole, so that there are no tombstones.
static void erase(Map* map, const char* key) {
  Slot* slot = find(map, key, hash_of(key));
  if (!slot->key) return;
  uint32_t hole = (uint32_t)(slot - map->slots), mask = map->mask;
  for (uint32_t i = (hole + 1) & mask; map->slots[i].key; i = (i + 1) & mask) {
    if (((i - map->slots[i].hash) & mask) < ((i - hole) & mask)) continue;
    map->slots[hole] = map->slots[i];
    hole = i;
  }
  map->slots[hole].key = 0;
  map->count--;
}

int main(void) {
  for (int i = 0; i < NAMES; i++)
    for (int j = 3 + random_below(10); j >= 0; j--) names[i][j] = (char)('a' + random_below(26));
  Map map = {storage, SLOTS - 1, 0};
  uint32_t sum = 0;
  for (int round = 0; round < ROUNDS; round++) {
    for (int i = 0; i < 20000; i++) {
      const char* key = names[random_below(NAMES)];
      int action = random_below(8);
      if (action < 3) add(&map, key, i & 255);
      if (action == 3) erase(&map, key);
      if (action > 3) sum = mix(sum, (uint32_t)get(&map, key));
    }
    sum += (uint32_t)map.count;
  }
  print_checksum(sum);
}
