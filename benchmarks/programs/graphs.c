// On a sparse random graph: Dijkstra with a binary heap, breadth-first search, and union-find.
#include "common.h"
enum { ROUNDS = 100 };
enum { VERTICES = 4000, EDGES = 20000, FAR = 1 << 30 };

typedef struct {
  int from, to, weight, next;
} Edge;
typedef struct {
  int distance, vertex;
} Entry;

static Edge edges[EDGES];
static Entry heap[EDGES + 1];
static int heap_size;
static int first_edge[VERTICES], distance[VERTICES], queue[VERTICES], parent[VERTICES];

static void push(int key, int vertex) {
  int i = heap_size++;
  for (; i > 0 && heap[(i - 1) / 2].distance > key; i = (i - 1) / 2) heap[i] = heap[(i - 1) / 2];
  heap[i] = (Entry){key, vertex};
}

static Entry pop(void) {
  Entry least = heap[0], last = heap[--heap_size];
  int i = 0;
  for (int child = 1; child < heap_size; i = child, child = 2 * i + 1) {
    if (child + 1 < heap_size && heap[child + 1].distance < heap[child].distance) child++;
    if (last.distance <= heap[child].distance) break;
    heap[i] = heap[child];
  }
  heap[i] = last;
  return least;
}

static void start_from(int source) {
  for (int v = 0; v < VERTICES; v++) distance[v] = FAR;
  distance[source] = 0;
}

static void shortest_paths(int source) {
  start_from(source);
  push(0, source);
  while (heap_size > 0) {
    Entry entry = pop();
    if (entry.distance > distance[entry.vertex]) continue;
    for (int e = first_edge[entry.vertex]; e >= 0; e = edges[e].next) {
      int through = entry.distance + edges[e].weight;
      if (through < distance[edges[e].to]) push(distance[edges[e].to] = through, edges[e].to);
    }
  }
}

static void fewest_hops(int source) {
  start_from(source);
  queue[0] = source;
  for (int head = 0, tail = 1; head < tail; head++)
    for (int e = first_edge[queue[head]]; e >= 0; e = edges[e].next) {
      if (distance[edges[e].to] != FAR) continue;
      distance[edges[e].to] = distance[queue[head]] + 1;
      queue[tail++] = edges[e].to;
    }
}

static int root_of(int v) { return parent[v] == v ? v : (parent[v] = root_of(parent[v])); }

static int count_components(int heaviest) {
  int count = VERTICES;
  for (int v = 0; v < VERTICES; v++) parent[v] = v;
  for (const Edge* edge = edges; edge < edges + EDGES; edge++) {
    if (edge->weight > heaviest) continue;
    int a = root_of(edge->from), b = root_of(edge->to);
    if (a != b) parent[a] = b, count--;
  }
  return count;
}

static uint32_t mix_distances(uint32_t sum) {
  for (int v = 0; v < VERTICES; v++) sum = mix(sum, (uint32_t)distance[v]);
  return sum;
}

int main(void) {
  uint32_t sum = 0;
  for (int round = 0; round < ROUNDS; round++) {
    for (int v = 0; v < VERTICES; v++) first_edge[v] = -1;
    for (int e = 0; e < EDGES; e++) {
      int from = random_below(VERTICES), to = random_below(VERTICES);
      edges[e] = (Edge){from, to, 1 + random_below(100), first_edge[from]};
      first_edge[from] = e;
    }
    shortest_paths(random_below(VERTICES));
    sum = mix_distances(sum);
    fewest_hops(random_below(VERTICES));
    sum = mix(mix_distances(sum), (uint32_t)count_components(25));
  }
  print_checksum(sum);
}
