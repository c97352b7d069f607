"""The companies and their models, as they are kept between scenarios."""
