"""Delivers mail to the real worker through seeded faults, then checks that nothing was missed, doubled or lost.

`inboxtui watch` runs against Dovecot behind a fault proxy, with the real encoder, SmolLM2-135M, three rules, a Maildir
as a second account and two todo.txt sinks. Two front ends on its socket browse, accept and dismiss throughout, and
start a worker of their own whenever there is none. Each round delivers some mail, causes one fault, and waits for the
worker to take that mail in unaided. Extraction, rules and deliveries run on into the next faults, with at most 50 mails
waiting. The seed fixes the mail and the faults, not their timing.

The worker is killed only in the first half, so that one process lives through the second. Its memory is compared
between the first fifth of that half and the last. A full disk is played by a file size limit of zero.

SIGTERM ends the rounds early, and what has run so far is checked.
"""
