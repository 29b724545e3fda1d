"""Keeps our dependencies from reporting on their users.

ONNX Runtime sends usage events and stores a device id in the home folder. Hugging Face's client reports on the
downloads that the optional models need.
"""

import os
import sys


def turn_off() -> None:
    """Each library reads its variable when it is imported, and worker processes inherit the variables."""
    os.environ.update(ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1")
    # A program that imported a library before us needs that library's own switch.
    if runtime := sys.modules.get("onnxruntime"):
        runtime.disable_telemetry_events()
    if hub_settings := sys.modules.get("huggingface_hub.constants"):
        vars(hub_settings)["HF_HUB_DISABLE_TELEMETRY"] = True
