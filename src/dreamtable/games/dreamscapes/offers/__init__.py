"""What each seat may do now, built only from what that seat may know."""
