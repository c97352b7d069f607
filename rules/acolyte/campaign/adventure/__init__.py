"""An adventure: scenarios that are linked as chapters."""
