"""This module shows each warning once, as it arises, and keeps it for the result."""

from collections.abc import Callable

from sim.messages import Message


class Notices:
    def __init__(
        self,
        show: Callable[[Message], None] | None = None,
        translate: Callable[[Message], str] = str,
    ) -> None:
        """`show` is given each new warning. Without it, no progress is shown either."""
        self._show = show
        self.translate = translate
        self._shown: set[str] = set()
        self.quiet = show is None
        self.messages: list[Message] = []

    @property
    def texts(self) -> list[str]:
        """Returns the warnings in English, as JSON holds them."""
        return [str(message) for message in self.messages]

    def add(self, *messages: Message) -> None:
        for message in messages:
            if message not in self.messages:
                self.messages.append(message)
                self.mention(message)

    def mention(self, message: Message) -> None:
        """Shows a warning to whoever is waiting, and does not keep it for the result."""
        if self._show and message not in self._shown:
            self._shown.add(message)
            self._show(message)
