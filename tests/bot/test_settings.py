import re
from pathlib import Path

import pytest
from pydantic import ValidationError

from bot.settings import HostSettings

EXAMPLE = Path(__file__).parents[2] / ".env.example"


@pytest.fixture
def read(tmp_path, monkeypatch):
    for name in HostSettings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)

    def settings(text):
        (tmp_path / ".env").write_bytes(text.encode())
        return HostSettings(_env_file=tmp_path / ".env")

    return settings


def test_the_example_has_every_setting_at_its_default(read):
    assert re.findall(r"(?m)^(\w+)=", EXAMPLE.read_text().lower()) == list(HostSettings.model_fields)
    assert read(EXAMPLE.read_text()) == read("")


@pytest.mark.parametrize(
    "line", ["DISCORD_TOKEN=a.b", '\ufeffDISCORD_TOKEN = "a.b "\r\n', "DISCORD_TOKEN=Bot a.b"]
)
def test_a_token_works_as_it_is_pasted_and_saved(read, line):
    assert read(line).discord_token.get_secret_value() == "a.b"


@pytest.mark.parametrize("written", ["0,1,2", "0-2", "2 1 0", "[0, 1, 2]", "0, 1-2,"])
def test_shards_can_be_listed_in_the_usual_ways(read, written):
    assert read(f"SHARD_COUNT=4\nSHARD_IDS={written}").shard_ids == [0, 1, 2]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("SHARD_IDS=0", "set SHARD_COUNT too"),
        ("SHARD_COUNT=2\nSHARD_IDS=1,2", "0 to 1"),
        ("SHARD_COUNT=4\nSHARD_IDS=3-1", "as in 0,1"),
        ("SHARD_COUNT=4\nSHARD_IDS=all", "as in 0,1"),
        ("DISCORD_TOKEN=a b", "no spaces"),
    ],
)
def test_a_bad_setting_is_refused_by_its_cause(read, text, cause):
    with pytest.raises(ValidationError, match=cause):
        read(text)
