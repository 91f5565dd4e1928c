// The C twin of merge.asm.
#include <stdio.h>
enum { REPS = 1000 };
unsigned seed = 99;
int array[1000], spare[1000];
static int next_random(void) {
  seed = seed * 1103515245 + 12345;
  return seed >> 18;
}
static void merge(int low, int middle, int high) {
  for (int i = low, left = low, right = middle; i < high; i++) {
    if (left >= middle || (right < high && array[left] > array[right])) {
      spare[i] = array[right++];
    } else {
      spare[i] = array[left++];
    }
  }
  for (int i = low; i < high; i++) array[i] = spare[i];
}
static void sort(int low, int high) {
  if (high - low < 2) return;
  int middle = (low + high) >> 1;
  sort(low, middle);
  sort(middle, high);
  merge(low, middle, high);
}
static int search(int low, int high, int key) {
  if (low >= high) return -1;
  int middle = (low + high) >> 1;
  if (array[middle] == key) return middle;
  return array[middle] < key ? search(middle + 1, high, key) : search(low, middle, key);
}
int main(void) {
  unsigned sum = 0;
  for (int r = 0; r < REPS; r++) {
    for (int i = 0; i < 1000; i++) array[i] = next_random();
    sort(0, 1000);
    for (int i = 0; i < 300; i++) sum = sum * 31 + search(0, 1000, next_random());
  }
  printf("%d", (int)sum);
}
