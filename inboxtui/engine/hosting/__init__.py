"""The models run in a child of the worker, so that a crash or a hang in llama.cpp costs one job."""
