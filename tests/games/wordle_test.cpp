// Wordle's marks, checked against a model of the rule for thousands of pairs of words.
#include <algorithm>
#include <random>
#include <set>

#include "tests/games/games.h"

namespace marsc::test {
namespace {

constexpr size_t word_length = 5;
constexpr int rounds = 1000;

// The game crosses letters off; the model counts. A misplaced letter is marked while it has had
// fewer marks than the secret has unmatched copies of it.
std::string model_marks(const std::string& guess, const std::string& secret) {
  std::string marks;
  for (size_t i = 0; i < word_length; ++i) {
    int spare = 0;
    for (size_t j = 0; j < word_length; ++j) {
      if (guess[j] == secret[j]) continue;
      if (secret[j] == guess[i]) ++spare;
      if (j < i && guess[j] == guess[i]) --spare;
    }
    const char* brackets = guess[i] == secret[i] ? "[]" : spare > 0 ? "()" : "  ";
    marks += {brackets[0], guess[i], brackets[1]};
  }
  return marks;
}

// Few and common letters, so that most guesses repeat a letter and score some marks.
std::string random_rounds() {
  const std::string letters = "eeaorLST";
  std::mt19937 random(1);
  std::string input;
  for (int round = 0; round < rounds; ++round) {
    input += "1\n";
    for (int guess = 0; guess < 5; ++guess) {
      for (size_t i = 0; i < word_length; ++i) input += letters[random() % letters.size()];
      input += '\n';
    }
  }
  return input + "2\n";
}

struct Round {
  std::string secret;
  std::vector<std::string> marked_guesses;
};

std::string letters_of(const std::string& marked) {
  std::string letters;
  for (size_t i = 1; i < marked.size(); i += 3) letters += marked[i];
  return letters;
}

std::vector<Round> rounds_in(const std::vector<std::string>& lines) {
  const std::string indent = "    ";
  const std::string loss = "You lose. The word was ";
  std::vector<Round> found;
  std::vector<std::string> marked;
  for (const std::string& line : lines) {
    if (line.starts_with(indent) && line.size() == indent.size() + 3 * word_length) {
      marked.push_back(line.substr(indent.size()));
    } else if (line.starts_with(loss)) {
      found.push_back({line.substr(loss.size(), word_length), marked});
      marked.clear();
    } else if (line.starts_with("You win!")) {
      found.push_back({letters_of(marked.at(marked.size() - 1)), marked});
      marked.clear();
    }
  }
  return found;
}

TEST_CASE("Wordle marks every guess as the model does") {
  for (const std::string& engine : engines) {
    const std::vector<Round> played = rounds_in(play("wordle", engine, random_rounds()));
    REQUIRE(played.size() == rounds);
    std::set<std::string> secrets;
    size_t pairs = 0;
    for (const auto& [secret, marked_guesses] : played) {
      INFO("the secret is ", secret, " on the ", engine, " engine");
      REQUIRE(std::ranges::all_of(secret, [](char c) { return c >= 'A' && c <= 'Z'; }));
      secrets.insert(secret);
      pairs += marked_guesses.size();
      for (const std::string& marked : marked_guesses) {
        REQUIRE(marked == model_marks(letters_of(marked), secret));
      }
    }
    CHECK(pairs > 4900);
    CHECK(secrets.size() > 300);
  }
}

}  // namespace
}  // namespace marsc::test
