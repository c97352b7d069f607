"""What a host can set, in the environment or a `.env` file. `.env.example` describes each."""

import re
from typing import Annotated, Literal

from pydantic import Field, PositiveInt, SecretStr, ValidationInfo, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from bot.store.database import PATIENCE

_SHARDS = re.compile(r"([0-9]{1,5})(?:-([0-9]{1,5}))?")


class HostSettings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr | None = None
    database_url: SecretStr = SecretStr("sqlite:///aftermath.db")
    database_timeout: float = Field(PATIENCE, gt=0, le=600)
    shard_count: PositiveInt | None = None
    shard_ids: Annotated[list[int] | None, NoDecode] = None
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"

    @field_validator("discord_token", mode="before")
    @classmethod
    def _as_pasted(cls, token: str | None) -> str | None:
        token = (token or "").strip().strip("\"'").removeprefix("Bot ")
        if not re.fullmatch(r"[!-~]*", token):
            raise ValueError("a token has no spaces, line breaks or accents. Copy it again")
        return token or None

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _listed(cls, written: str | None, info: ValidationInfo) -> list[int] | None:
        if written is None:
            return None
        parts = [_SHARDS.fullmatch(part) for part in re.split(r"[,\s]+", written.strip("[] ,"))]
        spans = [range(int(part[1]), int(part[2] or part[1]) + 1) if part else () for part in parts]
        if not all(spans):
            raise ValueError("list the shards as in 0,1 or 0-3")
        ids, count = sorted({shard for span in spans for shard in span}), info.data.get("shard_count")
        if count is None:
            raise ValueError("set SHARD_COUNT too, to the number of shards in all processes")
        if ids[-1] >= count:
            raise ValueError(f"with SHARD_COUNT={count}, the shards are 0 to {count - 1}")
        return ids

    @field_validator("log_level", mode="before")
    @classmethod
    def _any_case(cls, level: str) -> str:
        return level.upper()
