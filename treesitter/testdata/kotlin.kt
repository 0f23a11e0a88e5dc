// @ref LLP 1: want(file)
package shop

import shop.money.Price
// @ref LLP 1: want(type Cart)
@Serializable
data class Cart(
    // @ref LLP 1: want(property Cart.owner)
    val owner: String,
) {
    // @ref LLP 1: want(property Cart.total)
    var total = 0

    // @ref LLP 1: want(method Cart.add)
    fun add(price: Price) {
        // @ref LLP 1: want(variable Cart.add.note)
        val note = """
        // @ref LLP 1: want(string)
        """
        // @ref LLP 1: want(statement Cart.add)
        log(note)
        // @ref LLP 1: want(orphan Cart.add)
    }

    companion object {
        // @ref LLP 1: want(property Cart.Companion.LIMIT)
        const val LIMIT = 9
    }
}

enum class Size {
    // @ref LLP 1: want(variant Size.SMALL)
    SMALL,
    LARGE, // @ref LLP 1: want(variant Size.LARGE)
}

/** @ref LLP 1: want(method List.second) */
fun <T> List<T>.second(): T = this[1]

// @ref LLP 1: want(property Instant.millis)
@OptIn(Unsafe::class)
internal val Instant.millis: Long
  get() = seconds * 1000L
