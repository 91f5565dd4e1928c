// Traces rays through mirrored spheres, with shadows, in floats.
#include "common.h"
enum { ROUNDS = 100 };
enum { SIDE = 96, SPHERES = 12 };

typedef struct {
  float x, y, z;
} Vector;
typedef struct {
  Vector centre;
  float radius, shade, mirror;
} Sphere;

static Sphere scene[SPHERES];
static uint8_t image[SIDE][SIDE];

static float dot(const Vector* a, const Vector* b) {
  return a->x * b->x + a->y * b->y + a->z * b->z;
}

static Vector along(const Vector* from, const Vector* direction, float t) {
  return (Vector){from->x + direction->x * t, from->y + direction->y * t,
                  from->z + direction->z * t};
}

static void normalise(Vector* v) {
  float scale = 1 / __builtin_sqrtf(dot(v, v));
  v->x *= scale, v->y *= scale, v->z *= scale;
}

static const Sphere* nearest(const Vector* origin, const Vector* direction, float* distance) {
  const Sphere* found = 0;
  *distance = 1e9f;
  for (const Sphere* s = scene; s < scene + SPHERES; s++) {
    Vector offset = along(&s->centre, origin, -1);
    float middle = dot(&offset, direction);
    float square = middle * middle - dot(&offset, &offset) + s->radius * s->radius;
    if (square < 0) continue;
    float t = middle - __builtin_sqrtf(square);
    if (t > 0.001f && t < *distance) *distance = t, found = s;
  }
  return found;
}

static float trace(const Vector* origin, const Vector* direction, int bounces) {
  static const Vector light = {0.48f, 0.6f, -0.64f};
  float distance;
  const Sphere* s = nearest(origin, direction, &distance);
  if (!s) return 0.3f + 0.2f * direction->y;
  Vector point = along(origin, direction, distance), normal = along(&point, &s->centre, -1);
  normalise(&normal);
  float lit = dot(&normal, &light);
  if (lit < 0 || nearest(&point, &light, &distance)) lit = 0;
  float colour = s->shade * (0.1f + 0.9f * lit);
  if (bounces == 0) return colour;
  Vector reflected = along(direction, &normal, -2 * dot(direction, &normal));
  return colour * (1 - s->mirror) + s->mirror * trace(&point, &reflected, bounces - 1);
}

static float between(float low, float high) {
  return low + (high - low) * (float)random_below(1000) / 1000;
}

int main(void) {
  uint32_t sum = 0;
  for (int round = 0; round < ROUNDS; round++) {
    for (Sphere* s = scene; s < scene + SPHERES; s++) {
      s->centre.x = between(-4, 4), s->centre.y = between(-4, 4), s->centre.z = between(7, 12);
      s->radius = between(0.6f, 1.8f), s->shade = between(0.3f, 1), s->mirror = between(0, 0.7f);
    }
    for (int y = 0; y < SIDE; y++)
      for (int x = 0; x < SIDE; x++) {
        Vector eye = {0, 0, 0}, ray = {(float)x / SIDE - 0.5f, 0.5f - (float)y / SIDE, 1};
        normalise(&ray);
        image[y][x] = (uint8_t)(int)(250 * trace(&eye, &ray, 3));
      }
    for (int y = 0; y < SIDE; y++)
      for (int x = 0; x < SIDE; x++) sum = mix(sum, image[y][x]);
  }
  print_checksum(sum);
}
