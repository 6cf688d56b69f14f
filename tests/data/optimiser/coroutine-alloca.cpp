// A coroutine keeps a buffer from alloca across a suspension.
#include <coroutine>

struct Lines {
  struct promise_type {
    const char *current;
    Lines get_return_object() {
      return {std::coroutine_handle<promise_type>::from_promise(*this)};
    }
    std::suspend_always initial_suspend() {
      return {};
    }
    std::suspend_always final_suspend() noexcept {
      return {};
    }
    std::suspend_always yield_value(const char *line) {
      current = line;
      return {};
    }
    void return_void() {}
    void unhandled_exception() {}
  };
  std::coroutine_handle<promise_type> handle;
};

bool read_line(int file, char *buffer, unsigned size);

Lines lines_of(int file, unsigned longest) {
  char *buffer = static_cast<char *>(__builtin_alloca(longest));
  while (read_line(file, buffer, longest))
    co_yield buffer;
}

int count_lines(int file) {
  Lines lines = lines_of(file, 200);
  int count = 0;
  for (lines.handle.resume(); !lines.handle.done(); lines.handle.resume())
    count += *lines.handle.promise().current != '#';
  lines.handle.destroy();
  return count;
}
