import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

QUIET = "--disable-gpu --disable-quic --disable-background-networking --disable-component-update --disable-sync".split()


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if path is None:
        pytest.skip("needs Chromium")
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET, chromium_sandbox=not is_root)
