"""What `import dreamtable` gives: tables in this process, and a client for hosted ones."""
