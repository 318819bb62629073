"""Handouts and keepsakes. What people wrote reaches each format as data, never as markup."""
