"""A message goes in, verdicts come out. Nothing here can reach the store or a mailbox."""
