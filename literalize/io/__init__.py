"""Read and write files and streams: compression, encodings and atomic replacement."""
