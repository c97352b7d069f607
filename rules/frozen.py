"""The base of all state: validated, immutable and serialisable."""

from typing import Any, Self

from pydantic import BaseModel, ConfigDict


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def __eq__(self, other: object) -> bool:
        """Pydantic's own allows for generics and private attributes, and takes several times as long."""
        return type(other) is type(self) and self.__dict__ == other.__dict__

    def but(self, **changes: Any) -> Self:
        """A copy with some fields changed. It is validated, so what is saved can always be loaded."""
        copy: Self = self.__pydantic_validator__.validate_python(self.__dict__ | changes)
        return copy
