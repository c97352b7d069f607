import pytest


@pytest.fixture
def party(retinue):
    """Ann's scarred Acolyte and Bob's unhurt one, 6 DV in all, with nothing planned."""
    retinue.add("Vex", "acolyte", by="ann", dv=3, conditions="Lingering Ailment")
    retinue.add("Ishka", "acolyte", by="bob", dv=3)
    return retinue


@pytest.fixture
def trilogy(party):
    party.do("adventure start", by="ann", name="Sarum", god="Nurgle", difficulty="hard", chapters=3)
    return party


@pytest.fixture
def saga(party):
    """An adventure whose length isn't known."""
    party.do("adventure start", by="ann", name="Sarum")
    return party
