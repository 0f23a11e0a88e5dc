<?php // @ref LLP 1: want(file)
// @ref LLP 1: want(file)
namespace Shop;

use Shop\Money\Price;

/** @ref LLP 1: want(type Cart) */
#[Entity]
final class Cart
{
    // @ref LLP 1: want(constant Cart.LIMIT)
    public const LIMIT = 9;
    # @ref LLP 1: want(property Cart.items)
    private array $items = [];

    #[Pure]
    // @ref LLP 1: want(method Cart.add)
    public function add(Price $price): void
    {
        // @ref LLP 1: want(variable Cart.add.note)
        $note = <<<TEXT
        // @ref LLP 1: want(string)
        TEXT;
        if ($price):
            // @ref LLP 1: want(statement Cart.add)
            log($note);
            // @ref LLP 1: want(orphan Cart.add)
        endif;
    }
}

enum Size
{
    // @ref LLP 1: want(variant Size.Small)
    case Small;
}

// @ref LLP 1: want(constant DEBUG)
define('DEBUG', true);
