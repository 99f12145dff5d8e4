"""Scripts that build and measure the shipped model. Run each as `python -m scripts.NAME`."""

# Disables ONNX Runtime's telemetry, whatever the order of a script's own imports.
import literalize  # noqa: F401
