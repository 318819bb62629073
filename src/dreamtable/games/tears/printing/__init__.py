"""Tears in Rain on paper."""
