// Secrets that cannot be guessed.
#pragma once

#include <string>
#include <string_view>

namespace undercroft {

// 128 bits from the kernel's generator, as hex digits.
[[nodiscard]] std::string new_token();

// Takes the same time wherever they differ.
[[nodiscard]] bool same_token(std::string_view given, std::string_view wanted);

}  // namespace undercroft
