"""The programs that some tests need, or `None` where one is missing."""

import os
import shutil

MAC_CHROME = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"


def chromium():
    names = (os.environ.get("CHROMIUM"), "chromium", "chromium-browser", "google-chrome", MAC_CHROME)
    return next(filter(None, map(shutil.which, filter(None, names))), None)
