// Checks an exception's type and message.
#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <string>

// Expects an exception of this type, whose message holds the text.
#define GEMEL_EXPECT_ERROR(call, Type, text) \
  gemel::test::expect_error<Type>([&] { (void)(call); }, text)

namespace gemel::test {

template <class Type>
void expect_error(const std::function<void()>& call, const std::string& text) {
  try {
    call();
    ADD_FAILURE() << "no error; expected: " << text;
  } catch (const Type& error) {
    EXPECT_TRUE(std::string(error.what()).contains(text)) << error.what();
  }
}

}  // namespace gemel::test
