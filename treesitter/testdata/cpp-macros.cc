#include "engine.h"

ENGINE_BEGIN_NAMESPACE

#define SWAP(a, b) do { /* both are ints */ \
  exchange(a, b); } while (0)

// @ref LLP 1: want(type Engine)
class ENGINE_API Engine : public Base {
  Q_OBJECT
 public:
  // @ref LLP 1: want(method Engine.~Engine)
  ~Engine() ENGINE_NOEXCEPT override;
  // @ref LLP 1: want(method Engine.operator bool)
  explicit operator bool() const;
  // @ref LLP 1: want(method Engine.drain)
  void drain()
      REQUIRES_LOCK(mutex_);
  // @ref LLP 1: want(field Engine.depth_)
  int depth_ GUARDED_BY(mutex_);
  // @ref LLP 1: want(variant Engine.kLimit)
  enum { kLimit = 1'000 };
};

// @ref LLP 1: want(function engine_name)
ENGINE_PUBLIC(const char *) engine_name(void);

// @ref LLP 1: want(type Callback)
typedef int (WINAPI *Callback)(void);

// @ref LLP 1: want(function sync)
ENGINE_API int CALLCONV sync(int fd) {
#ifdef _WIN32
  if (_commit(fd) != '{') {
#else
  if (fsync(fd) != 0) {
#endif
    // @ref LLP 1: want(statement sync)
    return run(R"js(")
    }

    // @ref LLP 1: want(string)

    )js");
  }

  // @ref LLP 1: want(variable sync.done)
  int done = 0;
  return done;
}
