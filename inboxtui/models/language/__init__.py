"""The resident language model, on llama.cpp."""
