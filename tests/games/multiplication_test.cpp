// The Multiplication computer against a random player, with a model of the rules as referee.
#include <algorithm>
#include <charconv>
#include <optional>
#include <random>
#include <set>

#include "tests/games/games.h"

namespace marsc::test {
namespace {

enum class Side { Nobody, Player, Computer };

struct Move {
  int marker;  // 1 or 2
  int factor;
  bool operator==(const Move&) const = default;
};

// Shares no method with the game, which keeps a tally for each line: this walks the board.
class Position {
 public:
  explicit Position(int first_factor) : markers_{first_factor, 0} {}

  Side to_move() const { return to_move_; }
  Side winner() const { return winner_; }
  int product(Move move) const { return markers_.at(2 - move.marker) * move.factor; }

  std::vector<Move> legal_moves() const {
    std::vector<Move> moves;
    for (int marker = markers_[1] == 0 ? 2 : 1; marker <= 2 && winner_ == Side::Nobody; ++marker) {
      for (int factor = 1; factor <= 9; ++factor) {
        const Move move = {marker, factor};
        if (owners_[cell_of(product(move))] == Side::Nobody) moves.push_back(move);
      }
    }
    return moves;
  }

  Position after(Move move) const {
    Position next = *this;
    const int cell = cell_of(product(move));
    next.owners_[cell] = to_move_;
    next.markers_.at(move.marker - 1) = move.factor;
    next.to_move_ = to_move_ == Side::Player ? Side::Computer : Side::Player;
    for (const auto& [across, down] : {std::pair{1, 0}, {0, 1}, {1, 1}, {1, -1}}) {
      if (next.run(cell, across, down) + next.run(cell, -across, -down) >= 3) {
        next.winner_ = to_move_;
      }
    }
    return next;
  }

  bool can_win_at_once() const {
    return std::ranges::any_of(legal_moves(),
                               [this](Move move) { return after(move).winner() == to_move_; });
  }

 private:
  static int cell_of(int product) {
    static const std::set<int> products = [] {
      std::set<int> all;
      for (int i = 0; i < 81; ++i) all.insert((i / 9 + 1) * (i % 9 + 1));
      return all;
    }();
    return std::distance(products.begin(), products.find(product));
  }

  // How many cells beyond `cell`, in one direction, have its owner.
  int run(int cell, int across, int down) const {
    int length = 0;
    for (int x = cell % 6 + across, y = cell / 6 + down;
         x >= 0 && x < 6 && y >= 0 && y < 6 && owners_[y * 6 + x] == owners_[cell];
         x += across, y += down) {
      ++length;
    }
    return length;
  }

  std::array<Side, 36> owners_{};
  std::array<int, 2> markers_;
  Side to_move_ = Side::Player;
  Side winner_ = Side::Nobody;
};

// The game turns down each answer that breaks a rule, so random digits make a player who picks
// evenly among the legal moves. The occasional "y" starts the next game.
std::string random_player(int level, int answers) {
  std::mt19937 random(level);
  std::string input = std::to_string(level) + "\n";
  for (int i = 0; i < answers; ++i) {
    input += random() % 10 == 0 ? "y" : std::to_string(random() % 9 + 1);
    input += '\n';
  }
  return input;
}

std::vector<int> numbers_in(const std::string& line) {
  std::vector<int> numbers;
  const char* const end = line.data() + line.size();
  for (const char* next = line.data(); next < end; ++next) {
    int number = 0;
    const auto [rest, error] = std::from_chars(next, end, number);
    if (error != std::errc()) continue;
    numbers.push_back(number);
    next = rest - 1;
  }
  return numbers;
}

// Every level takes a win that it is offered, and all but the first avoid handing one over.
void check_foresight(const Position& before, Move move, int level) {
  const auto safe = [&](Move choice) { return !before.after(choice).can_win_at_once(); };
  if (before.can_win_at_once()) {
    REQUIRE(before.after(move).winner() == Side::Computer);
  } else if (level > 1 && std::ranges::any_of(before.legal_moves(), safe)) {
    REQUIRE(safe(move));
  }
}

// `line` reads "... claims PRODUCT with marker MARKER on FACTOR."
Position referee_move(const Position& position, Side mover, const std::string& line, int level) {
  const std::vector<int> numbers = numbers_in(line);
  const Move move = {numbers.at(1), numbers.at(2)};
  REQUIRE(position.to_move() == mover);
  REQUIRE(std::ranges::count(position.legal_moves(), move) == 1);
  REQUIRE(position.product(move) == numbers[0]);
  if (mover == Side::Computer) check_foresight(position, move, level);
  return position.after(move);
}

std::optional<Side> announced_winner(const std::string& line) {
  if (line.ends_with("you win!")) return Side::Player;
  if (line.ends_with("the computer wins.")) return Side::Computer;
  if (line.ends_with("it is a draw.")) return Side::Nobody;
  return std::nullopt;
}

// Returns the winner of each finished game, having checked every move and every verdict.
std::vector<Side> referee(const std::string& engine, int level, int answers) {
  std::vector<Side> winners;
  Position position(1);
  for (const std::string& line : play("multiplication", engine, random_player(level, answers))) {
    INFO("level ", level, " on the ", engine, " engine, game ", winners.size() + 1, ": ", line);
    if (line.starts_with("The computer puts")) {
      position = Position(numbers_in(line).at(1));
    } else if (line.starts_with("You claim")) {
      position = referee_move(position, Side::Player, line, level);
    } else if (line.starts_with("The computer claims")) {
      position = referee_move(position, Side::Computer, line, level);
    } else if (const auto winner = announced_winner(line)) {
      REQUIRE(position.legal_moves().empty());
      REQUIRE(position.winner() == *winner);
      winners.push_back(*winner);
    }
  }
  return winners;
}

TEST_CASE("the middle level of Multiplication wins 95 of 100 games against a random player") {
  for (const std::string& engine : engines) {
    std::vector<Side> winners = referee(engine, 3, 8000);
    REQUIRE(winners.size() >= 100);
    winners.resize(100);
    CHECK(std::ranges::count(winners, Side::Computer) >= 95);
  }
}

TEST_CASE("the other levels of Multiplication keep the rules too") {
  const std::vector<Side> easy = referee("native", 1, 100'000);
  for (const Side winner : {Side::Nobody, Side::Player, Side::Computer}) {
    CHECK(std::ranges::count(easy, winner) > 0);
  }
  CHECK(referee("native", 2, 8000).size() >= 50);
  CHECK(referee("native", 4, 2000).size() >= 10);
  CHECK_FALSE(referee("native", 5, 80).empty());
}

}  // namespace
}  // namespace marsc::test
