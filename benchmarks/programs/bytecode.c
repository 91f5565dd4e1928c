// A stack machine with a switch for its dispatch. Its program adds up the lengths of Collatz
// chains.
#include "common.h"
enum { ROUNDS = 100 };

enum { PUSH, LOAD, STORE, ADD, MUL, AND, SHR, LESS, JUMP, JUMP_IF_ZERO, CALL, RETURN, HALT };
enum { FROM, TO, TOTAL, N };
enum { NEXT = 0, CHAIN = 11, SKIP = 30, DONE = 39, STEP = 42, EVEN = 60 };

// clang-format off
static const uint8_t collatz[] = {
    [NEXT] = LOAD, FROM, LOAD, TO, LESS, JUMP_IF_ZERO, DONE, LOAD, FROM, STORE, N,
    [CHAIN] = PUSH, 1, LOAD, N, LESS, JUMP_IF_ZERO, SKIP, CALL, STEP,
    LOAD, TOTAL, PUSH, 1, ADD, STORE, TOTAL, JUMP, CHAIN,
    [SKIP] = LOAD, FROM, PUSH, 1, ADD, STORE, FROM, JUMP, NEXT,
    [DONE] = LOAD, TOTAL, HALT,
    [STEP] = LOAD, N, PUSH, 1, AND, JUMP_IF_ZERO, EVEN,
    LOAD, N, PUSH, 3, MUL, PUSH, 1, ADD, STORE, N, RETURN,
    [EVEN] = LOAD, N, PUSH, 1, SHR, STORE, N, RETURN,
};
// clang-format on

typedef struct {
  uint8_t code[256];
  int variables[8], stack[64], calls[16];
  uint32_t executed;
} Machine;

static Machine machine;

static int execute(Machine* m) {
  int pc = 0, depth = 0;
  int* top = m->stack;
  for (;;) {
    m->executed++;
    switch (m->code[pc++]) {
      case PUSH: *++top = m->code[pc++]; break;
      case LOAD: *++top = m->variables[m->code[pc++]]; break;
      case STORE: m->variables[m->code[pc++]] = *top--; break;
      case ADD: top--, top[0] += top[1]; break;
      case MUL: top--, top[0] *= top[1]; break;
      case AND: top--, top[0] &= top[1]; break;
      case SHR: top--, top[0] >>= top[1]; break;
      case LESS: top--, top[0] = top[0] < top[1]; break;
      case JUMP: pc = m->code[pc]; break;
      case JUMP_IF_ZERO: pc = *top-- ? pc + 1 : m->code[pc]; break;
      case CALL: m->calls[depth++] = pc + 1, pc = m->code[pc]; break;
      case RETURN: pc = m->calls[--depth]; break;
      case HALT: return *top;
      default: return -1;
    }
  }
}

int main(void) {
  for (unsigned i = 0; i < sizeof collatz; i++) machine.code[i] = collatz[i];
  uint32_t sum = 0;
  for (int round = 0; round < ROUNDS; round++) {
    machine.variables[FROM] = 1 + random_below(20000);
    machine.variables[TO] = machine.variables[FROM] + 200;
    machine.variables[TOTAL] = 0;
    sum = mix(sum, (uint32_t)execute(&machine));
  }
  print_checksum(sum + machine.executed);
}
