"""The multilingual sentence encoder: fine-tuned for the spotter, and untouched for rules."""
