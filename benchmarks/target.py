"""A measured figure, and the bar that it has to meet."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Target:
    what: str
    measured: float
    least: float = 0
    most: float = float("inf")

    @property
    def met(self) -> bool:
        return self.least <= self.measured <= self.most

    def __str__(self) -> str:
        bar = f"at least {self.least}" if self.least else f"at most {self.most}"
        return f"{'met   ' if self.met else 'MISSED'} {self.what}: {self.measured:.3g} ({bar})"
