"""llama.cpp, HTTP backends and downloads."""
