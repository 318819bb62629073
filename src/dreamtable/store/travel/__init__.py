"""One table as a file that a host can save in a browser, and open on another server."""
