"""Fine-tunes the spotter. tools/train.py is the command."""
