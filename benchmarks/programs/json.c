// Writes random JSON, parses it by recursive descent into a tree, and walks the tree.
#include "common.h"
enum { ROUNDS = 300 };
enum { TEXT_SIZE = 40000, MAX_NODES = 20000 };

typedef enum { NUMBER, STRING, LITERAL, ARRAY, OBJECT } Kind;
typedef struct Node {
  Kind kind;
  int value;
  uint32_t key;
  struct Node *first, *next;
} Node;
typedef struct {
  const char* at;
  int errors;
} Parser;

static char text[TEXT_SIZE + 1000];
static int length;
static Node nodes[MAX_NODES];
static int node_count;

static void put(const char* s) {
  while (*s) text[length++] = *s++;
}

static void write_string(void) {
  text[length++] = '"';
  for (int n = 2 + random_below(10); n > 0; n--) text[length++] = (char)('a' + random_below(26));
  if (random_below(8) == 0) put("\\n");
  text[length++] = '"';
}

static void write_value(int depth) {
  static const char* const literals[] = {"true", "false", "null"};
  int choice = random_below(depth < 6 && length < TEXT_SIZE ? 8 : 5);
  if (choice < 2) {
    if (choice) text[length++] = '-';
    for (int n = random_below(6); n >= 0; n--) text[length++] = (char)('1' + random_below(9));
  } else if (choice < 4) {
    write_string();
  } else if (choice == 4) {
    put(literals[random_below(3)]);
  } else {
    put(choice == 5 ? "[" : "{ ");
    for (int n = random_below(5); n >= 0; n--) {
      if (choice != 5) write_string(), put(": ");
      write_value(depth + 1);
      if (n) put(", ");
    }
    put(choice == 5 ? "]" : "\n}");
  }
}

static int accept(Parser* p, char c) {
  while (*p->at == ' ' || *p->at == '\n') p->at++;
  if (*p->at != c) return 0;
  p->at++;
  return 1;
}

static void expect(Parser* p, char c) { p->errors += !accept(p, c); }

static uint32_t parse_string(Parser* p) {
  uint32_t hash = 5381;
  for (char c; (c = *p->at++) != '"';) {
    if (c == '\\') c = *p->at++ == 'n' ? '\n' : '?';
    hash = hash * 33 ^ (uint8_t)c;
  }
  return hash;
}

static Node* parse_value(Parser* p);

static void parse_members(Parser* p, Node* node, Kind kind) {
  node->kind = kind;
  Node** link = &node->first;
  do {
    uint32_t key = 0;
    if (kind == OBJECT) {
      expect(p, '"');
      key = parse_string(p);
      expect(p, ':');
    }
    *link = parse_value(p);
    (*link)->key = key;
    link = &(*link)->next;
  } while (accept(p, ','));
  expect(p, kind == OBJECT ? '}' : ']');
}

static Node* parse_value(Parser* p) {
  Node* node = &nodes[node_count++];
  node->first = node->next = 0;
  node->value = 0;
  if (accept(p, '{')) {
    parse_members(p, node, OBJECT);
  } else if (accept(p, '[')) {
    parse_members(p, node, ARRAY);
  } else if (accept(p, '"')) {
    node->kind = STRING;
    node->value = (int)parse_string(p);
  } else if (*p->at >= 'a') {
    node->kind = LITERAL;
    while (*p->at >= 'a' && *p->at <= 'z') node->value += *p->at++;
  } else {
    int sign = accept(p, '-') ? -1 : 1;
    node->kind = NUMBER;
    while (*p->at >= '0' && *p->at <= '9') node->value = node->value * 10 + *p->at++ - '0';
    node->value *= sign;
  }
  return node;
}

static uint32_t digest(const Node* node) {
  uint32_t sum = node->kind + (uint32_t)node->value;
  for (const Node* child = node->first; child; child = child->next)
    sum = mix(sum, child->key ^ digest(child));
  return sum;
}

int main(void) {
  uint32_t sum = 0;
  for (int round = 0; round < ROUNDS; round++) {
    length = node_count = 0;
    put("[");
    while (length < TEXT_SIZE) write_value(0), put(",\n");
    put("0]");
    Parser parser = {text, 0};
    sum = mix(sum, digest(parse_value(&parser)));
    sum += (uint32_t)parser.errors;
  }
  print_checksum(sum);
}
