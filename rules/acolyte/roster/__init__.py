"""The retinue and its operatives, as they are kept between scenarios."""
