"""From a row of card data to a card."""

from sim.engine.spec import CardSpec
from sim.formats.magic.rows import Row


def compile_card(row: Row) -> CardSpec:
    """No rules text is compiled yet, so all of it is listed as not modelled."""
    text = [line for face in row.faces for line in face.oracle_text.splitlines()]
    return CardSpec(id=row.id, name=row.name, unmodelled=tuple(text))
