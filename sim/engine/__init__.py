"""The engine is the compiled core that all games share. It knows no particular game."""


def is_compiled() -> bool:
    from sim.engine import state

    return not str(state.__file__).endswith(".py")
