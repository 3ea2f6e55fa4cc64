"""Magic's card data comes from Scryfall or MTGJSON, and is kept in a store of rows."""
