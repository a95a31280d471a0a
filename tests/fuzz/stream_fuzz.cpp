// Each line is a client's message to a live world. Each gets one result, no fault, and frames that are short JSON.
#include <atomic>
#include <ranges>

#include "proto/messages/split_message.hpp"
#include "tests/fuzz/small_worlds.hpp"
#include "tests/server/host/hosted.hpp"

using namespace undercroft;

namespace {

constexpr const char* dungeon = R"({
  "map": {"rows": ["####E####", "#.......#", "#.##_##.#", "#...K...#", "#########"], "nutrient": [0, 20], "mana": [0, 9]},
  "rules": {
    "dig_power": 99, "counters": {"slain": 0},
    "statuses": {"burning": {"ticks": 50, "reactions": {"burn": {"every": 10, "then": [{"op": "damage", "hp": 9}]}}}},
    "reactions": {"count": {"on": {"type": "death"}, "then": [{"op": "add", "counter": "slain", "amount": 1}]}}},
  "creatures": [{"species": "slime", "count": 3}, {"species": "lizardman"}, {"species": "guard"}, {"species": "hound"}],
  "waves": [{"at": 40, "party": ["swordsman", "mage"]},
            {"at": 90, "party": ["priest"], "repeat": {"ticks": 50}}]})";

std::atomic<bool> woken = false;

void await_result(Stream& stream) {
  while (true) {
    woken = false;
    const Frame frame = stream.take();
    if (!frame) {
      woken.wait(false);
      continue;
    }
    const std::string& text = frame->text();
    ensure(text.size() <= max_message_bytes && parse_json(text).has_value(), "a bad frame");
    if (text.starts_with(R"({"type":"result")")) break;
  }
  while (const Frame frame = stream.take()) ensure(!frame->text().starts_with(R"({"type":"result")"), "two results");
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static Hosted host({.threads = 1, .max_memory_bytes = 2 * mebibyte, .max_ticks_per_request = 200});
  must(host.create("w", dungeon, true));
  const auto stream = host.watch("w", {}, [] {
    woken = true;
    woken.notify_one();
  });
  for (const auto line : text_of(data, size) | std::views::split('\n') | std::views::take(20)) {
    stream->receive({line.begin(), line.end()});
    await_result(*stream);
    ensure(host->stats().faults == 0, "a message caused a fault");
  }
  ensure(host.erase("w").has_value(), "the world cannot be deleted");
  return 0;
}
