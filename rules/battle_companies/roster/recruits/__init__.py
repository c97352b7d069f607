"""The models that join a company from the book: who may join, and what is settled when they do."""
