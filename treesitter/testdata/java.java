// @ref LLP 1: want(file)
package shop;

import java.util.List;

/** @ref LLP 1: want(type Cart) */
@Entity
public class Cart<T> {
    // @ref LLP 1: want(field Cart.items)
    private final List<T> items = null;

    // @ref LLP 1: want(method Cart.Cart)
    Cart() {
        // @ref LLP 1: want(statement Cart.Cart)
    }

    @Override
    // @ref LLP 1: want(method Cart.toString)
    public String toString() {
        // @ref LLP 1: want(variable Cart.toString.text)
        var text = """
            // @ref LLP 1: want(string)
            """;
        switch (text) {
            case "a":
                // @ref LLP 1: want(statement Cart.toString)

            default:
                break;
        }
        return text;
        // @ref LLP 1: want(orphan Cart.toString)
    }

    enum Size {
        // @ref LLP 1: want(variant Cart.Size.SMALL)
        SMALL;
        // @ref LLP 1: want(method Cart.Size.grow)
        void grow() {}
    }

    record Line(
        // @ref LLP 1: want(field Cart.Line.count)
        int count) {}
}
