// Checks an exception's type and message.
#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <stdexcept>
#include <string>

// Expects an exception of this type, whose message holds the text.
#define GEMEL_EXPECT_ERROR(call, Type, text) \
  gemel::test::expect_error<Type>([&] { (void)(call); }, text)

namespace gemel::test {

// The message of the exception of this type that the call throws.
template <class Type = std::domain_error>
std::string message_of(const std::function<void()>& call) {
  try {
    call();
  } catch (const Type& error) {
    return error.what();
  }
  return "no error";
}

template <class Type>
void expect_error(const std::function<void()>& call, const std::string& text) {
  const std::string message = message_of<Type>(call);
  EXPECT_TRUE(message != "no error" && message.contains(text)) << message << "; expected: " << text;
}

}  // namespace gemel::test
