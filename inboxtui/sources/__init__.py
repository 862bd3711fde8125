"""Where mail comes from: IMAP, Maildir and files."""
