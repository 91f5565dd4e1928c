// The table of forms. The conformance cases check what each form expands to.
#include <doctest/doctest.h>

#include "frontend/instructions/forms.h"

#include "tests/frontend/assembled.h"

namespace marsc::test {
namespace {

TEST_CASE("the tables hold MARS's 155 basic and 388 pseudo forms") {
  size_t basic = 0;
  size_t pseudo = 0;
  for (const frontend::Mnemonic& mnemonic : frontend::all_mnemonics()) {
    for (const frontend::Form& form : mnemonic.forms) ++(form.basic != nullptr ? basic : pseudo);
  }
  CHECK(basic == 155);
  CHECK(pseudo == 388);
}

}  // namespace
}  // namespace marsc::test
