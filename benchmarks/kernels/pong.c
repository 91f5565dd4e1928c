// The C twin of pong.asm.
#include <stdio.h>
#include <stdlib.h>
enum { FRAMES = 3000000 };
int width = 64, height = 48, paddle = 20, score, misses, frame, ball, colour;
int ball_x[] = {3, 17, 40, 58, 29, 11}, ball_y[] = {5, 30, 12, 41, 22, 36};
int speed_x[] = {1, -1, 2, -2, 1, 3}, speed_y[] = {1, 2, -1, 1, -2, -1};
int screen[3072];
static void draw_ball(void) { screen[ball_y[ball] * width + ball_x[ball]] = colour; }
static void move_ball(void) {
  int x = ball_x[ball] + speed_x[ball], y = ball_y[ball] + speed_y[ball];
  if (x >= 0 && x < width) {
    ball_x[ball] = x;
  } else {
    speed_x[ball] = -speed_x[ball];
  }
  if (y >= 0 && y < height) {
    ball_y[ball] = y;
    return;
  }
  if (y >= height) ++*(abs(ball_x[ball] - paddle) > 6 ? &misses : &score);
  speed_y[ball] = -speed_y[ball];
}
static void move_paddle(void) {
  if (paddle != ball_x[0]) paddle += paddle < ball_x[0] ? 1 : -1;
}
int main(void) {
  for (; frame < FRAMES; frame++) {
    for (ball = 0; ball < 6; ball++) {
      colour = 0;
      draw_ball();
      move_ball();
      colour = frame;
      draw_ball();
    }
    move_paddle();
  }
  unsigned sum = score * 31u + misses;
  for (int i = 0; i < 3072; i++) sum = sum * 31 + screen[i];
  printf("%d", (int)sum);
}
