"""The parts of `LlamaModel`, on llama.cpp's low-level calls."""
