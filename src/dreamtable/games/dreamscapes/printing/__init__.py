"""Dreamscapes & Deletions on paper."""
