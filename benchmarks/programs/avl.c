// A balanced search tree with recursive insertion and removal, and a free list.
#include "common.h"
enum { ROUNDS = 100 };
enum { KEYS = 4096 };

typedef struct Node {
  struct Node *left, *right;
  int key, height;
} Node;

static Node pool[KEYS];
static Node* free_list;

static void release(Node* node) {
  node->left = free_list;
  free_list = node;
}

static int height(const Node* node) { return node ? node->height : 0; }

static Node* measure(Node* node) {
  int left = height(node->left), right = height(node->right);
  node->height = 1 + (left > right ? left : right);
  return node;
}

static Node* rotate_right(Node* node) {
  Node* top = node->left;
  node->left = top->right;
  top->right = measure(node);
  return measure(top);
}

static Node* rotate_left(Node* node) {
  Node* top = node->right;
  node->right = top->left;
  top->left = measure(node);
  return measure(top);
}

static Node* balance(Node* node) {
  int tilt = height(node->left) - height(node->right);
  if (tilt > 1) {
    if (height(node->left->left) < height(node->left->right)) node->left = rotate_left(node->left);
    return rotate_right(node);
  }
  if (tilt < -1) {
    if (height(node->right->right) < height(node->right->left))
      node->right = rotate_right(node->right);
    return rotate_left(node);
  }
  return measure(node);
}

static Node* insert(Node* node, int key) {
  if (!node) {
    node = free_list;
    free_list = node->left;
    *node = (Node){0, 0, key, 1};
    return node;
  }
  if (key < node->key) node->left = insert(node->left, key);
  if (key > node->key) node->right = insert(node->right, key);
  return balance(node);
}

static Node* erase(Node* node, int key) {
  if (!node) return 0;
  if (key < node->key) {
    node->left = erase(node->left, key);
  } else if (key > node->key) {
    node->right = erase(node->right, key);
  } else if (node->left && node->right) {
    const Node* next = node->right;
    while (next->left) next = next->left;
    node->key = next->key;
    node->right = erase(node->right, next->key);
  } else {
    Node* child = node->left ? node->left : node->right;
    release(node);
    return child;
  }
  return balance(node);
}

static uint32_t walk(const Node* node, uint32_t sum) {
  if (!node) return sum;
  return walk(node->right, mix(walk(node->left, sum), (uint32_t)(node->key + node->height)));
}

int main(void) {
  for (int i = 0; i < KEYS; i++) release(&pool[i]);
  Node* root = 0;
  uint32_t sum = 0;
  for (int round = 0; round < ROUNDS; round++) {
    for (int i = 0; i < 4000; i++) {
      root = insert(root, random_below(KEYS));
      root = erase(root, random_below(KEYS));
    }
    sum = walk(root, sum);
  }
  print_checksum(sum);
}
