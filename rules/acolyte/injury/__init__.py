"""What becomes of a model that goes down."""
