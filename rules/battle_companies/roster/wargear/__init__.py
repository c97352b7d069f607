"""Wargear and Equipment: what a model carries, what that changes, and what a company can buy."""
