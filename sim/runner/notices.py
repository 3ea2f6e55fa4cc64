"""Warnings, each said once, as they arise, and kept for the result."""

import sys


class Notices:
    def __init__(self, quiet: bool = True) -> None:
        self.quiet = quiet
        self.texts: list[str] = []

    def add(self, *texts: str) -> None:
        for text in texts:
            if text not in self.texts:
                self.texts.append(text)
                if not self.quiet:
                    print(f"Warning: {text}", file=sys.stderr, flush=True)
