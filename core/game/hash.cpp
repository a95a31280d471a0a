#include "core/game/hash.hpp"

#include <bit>
#include <type_traits>

#include <xxhash.h>

namespace undercroft {
namespace {

static_assert(std::endian::native == std::endian::little, "layers are hashed as bytes");

constexpr u64 key_of(std::string_view name) { return scramble(hash_of_name(name)) | 1U; }

// Zero stays zero.
constexpr u64 keyed(u64 value, u64 key) {
  const __uint128_t product = static_cast<__uint128_t>(value) * key;
  return static_cast<u64>(product >> 64U) ^ static_cast<u64>(product);
}

// Each digest is 0 for an empty or blank value.
template <Tabled T>
u64 digest(const T& value);

template <class T>
  requires std::is_integral_v<T> || std::is_enum_v<T>
u64 digest(T value) {
  return static_cast<u64>(value);
}

u64 digest(Cell cell) { return std::bit_cast<u32>(cell); }

template <class T>
u64 digest(const std::vector<T>& items) {
  if constexpr (Tabled<T>) {
    u64 sum = 0;
    for (const T& item : items) sum = scramble(sum + digest(item));
    return sum;
  } else {
    static_assert(std::has_unique_object_representations_v<T>);
    return items.empty() ? 0 : XXH3_64bits(items.data(), items.size() * sizeof(T));
  }
}

u64 digest(const std::string& text) { return text.empty() ? 0 : hash_of_name(text); }

template <class T, std::size_t Size>
u64 digest(const std::array<T, Size>& items) {
  static constexpr auto keys = [] {
    std::array<u64, Size> each{};
    for (std::size_t i = 0; i < Size; ++i) each[i] = scramble(i + 1) | 1U;
    return each;
  }();
  u64 sum = 0;
  for (std::size_t i = 0; i < Size; ++i) sum += keyed(digest(items[i]), keys[i]);
  return sum;
}

template <class T>
u64 digest(const Boxed<T>& box) {
  return box ? digest(*box) : 0;
}

template <class T, std::size_t Index>
u64 digest_field(const T& value, const T& blank) {
  constexpr auto field = field_at<Index>(fields_of<T>);
  constexpr u64 key = key_of(field.name);
  // A species' number shifts when the ruleset gains another, so `hash_of` uses its name.
  if constexpr (field.name == "species") return 0;
  return keyed(digest(value.*field.member) ^ digest(blank.*field.member), key);
}

template <Tabled T>
u64 digest(const T& value) {
  const T blank{};
  return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
    return scramble((digest_field<T, Index>(value, blank) + ...));
  }(std::make_index_sequence<fields_of<T>.size>());
}

}  // namespace

u64 hash_of(const World& world) {
  std::array<u64, limits::species> species_keys{};
  Progress progress = static_cast<const Progress&>(world);
  progress.events[std::to_underlying(EventType::refused)] = 0;  // A refused command changes nothing.
  u64 sum = keyed(digest(progress), key_of("progress")) + keyed(digest(world.grid), key_of("grid"));
  sum += keyed(digest(world.holdings), key_of("holdings"));
  for (const Kind& kind : world.rules->kinds) {
    if (world.tallies[kind.id] == Tally{}) continue;
    species_keys[kind.id] = key_of(kind.name);
    Tally tally = world.tallies[kind.id];
    tally.dealt_hp = tally.taken_hp = 0;  // Users had pinned hashes before damage was counted.
    sum += keyed(digest(tally), species_keys[kind.id]);
  }
  world.roster.for_each_in_any_order(
      [&](const Creature& creature) { sum += keyed(digest(creature), species_keys[creature.species]); });
  // A spreadsheet would take one hash in 700 for a number, such as 1234567890123e45, and round it.
  constexpr u64 begins_with_a_letter = u64{0xa} << 60U;
  return scramble(sum) | begins_with_a_letter;
}

}  // namespace undercroft
