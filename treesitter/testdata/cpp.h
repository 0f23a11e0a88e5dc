// @ref LLP 1: want(file)
#ifndef POOL_H
// @ref LLP 1: want(file)
#define POOL_H

// @ref LLP 1: want(file)
#include <vector>

// @ref LLP 1: want(module net.io)
namespace net::io {

template <typename T>
// @ref LLP 1: want(type net.io.Pool)
class Pool : public Base<T> {
 public:
  // @ref LLP 1: want(method net.io.Pool.Pool)
  explicit Pool(int size);
  // @ref LLP 1: want(method net.io.Pool.~Pool)
  ~Pool() = default;
  // @ref LLP 1: want(method net.io.Pool.operator==)
  bool operator==(const Pool &other) const;
  // @ref LLP 1: want(type net.io.Pool.Items)
  using Items = std::vector<T>;

  // @ref LLP 1: want(statement net.io.Pool)
 private:
  Items &items_;  // @ref LLP 1: want(field net.io.Pool.items_)
};

// @ref LLP 1: want(method net.io.Pool.take)
template <typename T>
T &Pool<T>::take() {
  // @ref LLP 1: want(variable net.io.Pool.take.guard)
  Lock guard(mutex_);
  run(R"(
  // @ref LLP 1: want(string)
  )");
}

}  // @ref LLP 1: want(module net.io)

extern "C" {
// @ref LLP 1: want(function pool_open)
int pool_open(void);
}

// @ref LLP 1: want(test Pool.Grows)
TEST(Pool, Grows) {}

// @ref LLP 1: want(orphan)
#endif
