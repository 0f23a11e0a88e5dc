// @ref LLP 1: want(file)
package shop

import scala.util.Try

/** @ref LLP 1: want(type Cart) */
@deprecated
case class Cart[T](
    // @ref LLP 1: want(field Cart.owner)
    owner: String
) {
  // @ref LLP 1: want(constant Cart.limit)
  val limit = 9

  // @ref LLP 1: want(method Cart.add)
  def add(item: T): Unit = {
    // @ref LLP 1: want(statement Cart.add)
    log(s"""
    // @ref LLP 1: want(string)
    """)
    // @ref LLP 1: want(orphan Cart.add)
  }
}

object Shop:
  // @ref LLP 1: want(method Shop.open)
  def open() =
    // @ref LLP 1: want(variable Shop.open.tries)
    var tries = 0
    tries

enum Size {
  // @ref LLP 1: want(variant Size.Small)
  case Small, Large
}

class CartSuite extends Suite {
  // @ref LLP 1: want(test CartSuite.adds)
  test("adds") {}
}

object Page {
  val title = <h1 class="top">It's {name}</h1>
  // @ref LLP 1: want(constant Page.body)
  val body = <p/>
}
