"""Turns a spotted sentence into a line that makes sense by itself in the queue."""
