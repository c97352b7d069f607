import pytest


@pytest.fixture
def squad(retinue):
    """Ann's Acolyte and Follower and Bob's Acolyte, 7 DV in all, with Escort planned on normal."""
    retinue.add("Vex", "acolyte", by="ann", dv=3, apl=3, move=6, hit=4, wounds=8)
    retinue.add("Ishka", "acolyte", by="bob", dv=3, apl=2, move=6, hit=3, wounds=8)
    retinue.add("Hob", "follower", by="ann", dv=1, move=6, hit=4, wounds=7)
    retinue.do("scenario generate", mission="Escort", environment="none")
    return retinue
