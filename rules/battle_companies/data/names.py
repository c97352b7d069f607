"""Names for mustered models, by people. They are made up, and belong to no character of the books."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Self

from pydantic import model_validator

from rules.battle_companies.data.gains import Key, Name
from rules.frozen import Frozen
from rules.names import fold


class NameLists(Frozen):
    peoples: dict[Key, tuple[Name, ...]]

    @model_validator(mode="after")
    def check_names(self) -> Self:
        """A company may mix peoples, and players list its models with commas between them."""
        seen = set()
        for names in self.peoples.values():
            for name in names:
                if "," in name:
                    raise ValueError(f"{name} has a comma in it")
                if fold(name) in seen:
                    raise ValueError(f"{name} is listed twice")
                seen.add(fold(name))
        return self


@cache
def load_names() -> Mapping[str, tuple[str, ...]]:
    """Each people's names, by the people's key."""
    text = (files("rules.battle_companies") / "data" / "names.toml").read_text("utf-8")
    return NameLists.model_validate(tomllib.loads(text)).peoples
