// Included before every source, because a server that is short of memory makes any copy throw.
//
// libstdc++ assumes that a variant of strings and vectors always holds a value. That is untrue while it is being
// copied: if the copy throws, the variant destroys a value that it never had. This withdraws the assumption for every
// variant that can hold a string, which all such variants of ours can.
#pragma once

#include <string>
#include <type_traits>

#ifdef __GLIBCXX__
template <>
struct std::__detail::__variant::_Never_valueless_alt<std::string> : std::false_type {};  // NOLINT
#endif
