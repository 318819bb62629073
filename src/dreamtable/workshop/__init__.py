"""Writing a pack in the browser: its forms, its drafts, and what is said about them."""
