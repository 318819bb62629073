"""Many games of Dreamscapes & Deletions, played by the real rules with no table."""
