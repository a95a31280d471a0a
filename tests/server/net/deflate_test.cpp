#include "server/net/deflate.hpp"

#include <random>
#include <string>

#include <gtest/gtest.h>
#include <zlib.h>

namespace undercroft::net {
namespace {

// Stretches of few letters and of many, so that the longer texts take several blocks, of every type.
std::string mixed_text(std::size_t size, std::mt19937& random) {
  std::string text;
  while (text.size() < size) {
    const unsigned letters = 1U << (random() % 9);
    for (auto left = random() % 20'000; left > 0; --left) text += static_cast<char>(random() % letters);
  }
  return text.substr(0, size);
}

TEST(Deflate, MessagesSuitAClientThatInflatesThemAllAsOneStream) {
  std::mt19937 random(1);
  z_stream client{};
  ASSERT_EQ(inflateInit2(&client, -MAX_WBITS), Z_OK);
  for (int round = 0; round < 60; ++round) {
    const std::string text = mixed_text(1 + (random() % (round % 2 == 0 ? 300 : 100'000)), random);
    std::string payload = deflate_message(text);
    EXPECT_EQ(Inflater().inflate_message(payload, text.size()), text);
    EXPECT_EQ(Inflater().inflate_message(payload, text.size() - 1).error(), InflateError::too_large);

    payload.append("\x00\x00\xff\xff", 4);
    std::string inflated(text.size() + 1, '\0');
    client.next_in = reinterpret_cast<Bytef*>(payload.data());
    client.avail_in = payload.size();
    client.next_out = reinterpret_cast<Bytef*>(inflated.data());
    client.avail_out = inflated.size();
    ASSERT_EQ(inflate(&client, Z_SYNC_FLUSH), Z_OK) << round;
    EXPECT_EQ(client.avail_in, 0);
    EXPECT_EQ(inflated.substr(0, inflated.size() - client.avail_out), text);
  }
  inflateEnd(&client);
}

}  // namespace
}  // namespace undercroft::net
