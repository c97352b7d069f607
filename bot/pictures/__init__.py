"""The pictures that go with cards, and the PDF for the table."""
