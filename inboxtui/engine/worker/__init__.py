"""The one worker of a home, and how front ends talk to it."""
