"""Dreamtable: a table for Tears in Rain and Dreamscapes & Deletions."""
