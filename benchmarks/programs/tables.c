// Dynamic programming: edit distance with its traceback, a knapsack, and the order of a matrix
// chain.
#include "common.h"
enum { ROUNDS = 300 };
enum { LENGTH = 300, ITEMS = 60, CAPACITY = 2000, CHAIN = 70 };

static char first[LENGTH], second[LENGTH];
static short distance[LENGTH + 1][LENGTH + 1];
static int best[CAPACITY + 1], cost[CHAIN][CHAIN], sides[CHAIN + 1];

static int min(int a, int b) { return a < b ? a : b; }

static int edit_distance(const char* a, int n, const char* b, int m) {
  for (int i = 0; i <= n; i++) distance[i][0] = (short)i;
  for (int j = 0; j <= m; j++) distance[0][j] = (short)j;
  for (int i = 1; i <= n; i++)
    for (int j = 1; j <= m; j++)
      distance[i][j] = (short)min(distance[i - 1][j - 1] + (a[i - 1] != b[j - 1]),
                                  min(distance[i - 1][j], distance[i][j - 1]) + 1);
  return distance[n][m];
}

static int count_gaps(int i, int j) {
  int gaps = 0;
  while (i > 0 && j > 0) {
    if (distance[i][j] == distance[i - 1][j] + 1) {
      i--, gaps++;
    } else if (distance[i][j] == distance[i][j - 1] + 1) {
      j--, gaps++;
    } else {
      i--, j--;
    }
  }
  return gaps + i + j;
}

static int knapsack(int capacity) {
  for (int room = 0; room <= capacity; room++) best[room] = 0;
  for (int item = 0; item < ITEMS; item++) {
    int weight = 1 + random_below(150), value = random_below(1000);
    for (int room = capacity; room >= weight; room--)
      if (best[room - weight] + value > best[room]) best[room] = best[room - weight] + value;
  }
  return best[capacity];
}

static int matrix_chain(int n) {
  for (int i = 0; i <= n; i++) sides[i] = 2 + random_below(60);
  for (int span = 1; span < n; span++)
    for (int i = 0, j = span; j < n; i++, j++) {
      int least = INT32_MAX;
      for (int k = i; k < j; k++)
        least = min(least, cost[i][k] + cost[k + 1][j] + sides[i] * sides[k + 1] * sides[j + 1]);
      cost[i][j] = least;
    }
  return cost[0][n - 1];
}

int main(void) {
  uint32_t sum = 0;
  for (int round = 0; round < ROUNDS; round++) {
    for (int i = 0; i < LENGTH; i++) {
      first[i] = "ACGT"[random_below(4)];
      second[i] = "ACGT"[random_below(4)];
    }
    int n = LENGTH - random_below(30), m = LENGTH - random_below(30);
    sum = mix(sum, (uint32_t)edit_distance(first, n, second, m));
    sum = mix(sum, (uint32_t)count_gaps(n, m));
    sum = mix(sum, (uint32_t)knapsack(CAPACITY - random_below(100)));
    sum = mix(sum, (uint32_t)matrix_chain(CHAIN - random_below(8)));
  }
  print_checksum(sum);
}
