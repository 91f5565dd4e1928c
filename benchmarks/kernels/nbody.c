// The C twin of nbody.asm.
#include <math.h>
#include <stdio.h>
enum { STEPS = 600000 };
struct body {
  double at[3], velocity[3], mass;
} bodies[8];
static void place(struct body* b, int n) {
  for (int i = 0; i < n; i++) b[i] = (struct body){{i * 3 & 7, i * i & 7, i}, {0}, i + 1};
}
static void attract(struct body* a, struct body* b, double dt) {
  double dx = a->at[0] - b->at[0], dy = a->at[1] - b->at[1], dz = a->at[2] - b->at[2];
  double square = dx * dx + dy * dy + dz * dz + 0.01;
  double k = dt / (square * sqrt(square));
  double on_a = b->mass * k, on_b = a->mass * k;
  a->velocity[0] -= dx * on_a;
  a->velocity[1] -= dy * on_a;
  a->velocity[2] -= dz * on_a;
  b->velocity[0] += dx * on_b;
  b->velocity[1] += dy * on_b;
  b->velocity[2] += dz * on_b;
}
static void advance(struct body* b, int n, double dt) {
  for (int i = 0; i < n; i++)
    for (int j = i + 1; j < n; j++) attract(&b[i], &b[j], dt);
  for (int i = 0; i < n; i++)
    for (int k = 0; k < 3; k++) b[i].at[k] += b[i].velocity[k] * dt;
}
static unsigned mix(unsigned sum, double value) { return sum * 31 + (int)(value * 1000); }
int main(void) {
  unsigned sum = 0;
  place(bodies, 8);
  for (int s = 0; s < STEPS; s++) advance(bodies, 8, 0.001);
  for (int i = 0; i < 8; i++) {
    for (int k = 0; k < 3; k++) sum = mix(sum, bodies[i].at[k]);
    for (int k = 0; k < 3; k++) sum = mix(sum, bodies[i].velocity[k]);
    sum = mix(sum, bodies[i].mass);
  }
  printf("%d", (int)sum);
}
