// The C twin of tree.asm.
#include <stdio.h>
enum { REPS = 500 };
struct node {
  int key, count;
  struct node *left, *right;
};
// Nodes come from a pool, which packs them as sbrk does; malloc would spread them out.
struct node pool[8192], *unused = pool, *root;
unsigned seed = 99;
static int random_key(void) { return (seed = seed * 1103515245 + 12345) >> 19; }
static void insert(struct node** link, int key) {
  while (*link && (*link)->key != key) link = key < (*link)->key ? &(*link)->left : &(*link)->right;
  if (!*link) *(*link = unused++) = (struct node){.key = key};
  (*link)->count++;
}
static int find(const struct node* n, int key) {
  while (n && n->key != key) n = key < n->key ? n->left : n->right;
  return n ? n->count : 0;
}
static int total(const struct node* n) {
  return n ? total(n->left) + n->count + total(n->right) : 0;
}
int main(void) {
  unsigned sum = 0;
  for (int r = 0; r < REPS; r++) {
    for (int i = 0; i < 1000; i++) {
      insert(&root, random_key());
      sum = sum * 31 + find(root, random_key());
    }
    sum += total(root);
  }
  printf("%d", (int)sum);
}
