import pytest

from tests.support.battles import field


@pytest.fixture
def squad(retinue):
    """Ann's Acolyte and Follower and Bob's Acolyte, 7 DV in all, with Escort planned on normal."""
    retinue.add("Vex", "acolyte", by="ann", dv=3, apl=3, move=6, hit=4, wounds=8)
    retinue.add("Ishka", "acolyte", by="bob", dv=3, apl=2, move=6, hit=3, wounds=8)
    retinue.add("Hob", "follower", by="ann", dv=1, move=6, hit=4, wounds=7)
    retinue.do("scenario generate", mission="Escort", environment="none")
    return retinue


@pytest.fixture
def battle(squad):
    """The squad in a running Escort, against the 11 DV of `CULT`."""
    field(squad)
    squad.do("scenario start", by="ann")
    return squad
