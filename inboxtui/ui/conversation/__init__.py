"""The screen on which one mail is talked through."""
