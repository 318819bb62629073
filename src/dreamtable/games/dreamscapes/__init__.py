"""Dreamscapes & Deletions: the dice game in which every roll raises your Heart Rate."""
