"""Run the pipeline over a stream or a directory of files, and write its side files."""
