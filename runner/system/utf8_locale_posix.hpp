#pragma once

#include <clocale>
#include <initializer_list>

namespace runner {

// libarchive converts names to the thread's locale, and loses those that it cannot.
class Utf8Locale {
 public:
  Utf8Locale() {
    for (const char* name : {"C.UTF-8", "en_US.UTF-8", "zh_CN.UTF-8"}) {
      if (locale_ == nullptr) locale_ = newlocale(LC_CTYPE_MASK, name, nullptr);
    }
    previous_ = uselocale(locale_);
  }
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;
  ~Utf8Locale() {
    uselocale(previous_);
    if (locale_ != nullptr) freelocale(locale_);
  }

 private:
  locale_t locale_ = nullptr;
  locale_t previous_ = nullptr;
};

}  // namespace runner
