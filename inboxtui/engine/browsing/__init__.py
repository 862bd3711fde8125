"""Looking at mail: mailboxes, listings and the reader. All of it is fetched live and none is stored."""
