"""Files on their way in and out: their limits, their encodings and their packing."""
