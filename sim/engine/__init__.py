"""The compiled core, which knows no game."""


def is_compiled() -> bool:
    from sim.engine import state

    return not str(state.__file__).endswith(".py")
