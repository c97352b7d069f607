"""The pictures that go with cards."""
