"""A message goes in, findings come out. Nothing here can reach the store, a mailbox or a sink."""
