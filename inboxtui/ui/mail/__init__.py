"""The mailbox tree, the message list and the reader."""
