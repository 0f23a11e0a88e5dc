export async function copy() {
  // @ref LLP 1: want(constant copy.from)
  await using from = open()
  // @ref LLP 1: want(constant copy.to)
  using to = open()
}

class Counter {
  // @ref LLP 1: want(field Counter.count)
  static accessor count = 0
  // @ref LLP 1: want(method Counter.accessor)
  accessor() {}
}
