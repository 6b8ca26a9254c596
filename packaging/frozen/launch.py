"""The script that PyInstaller freezes."""

import multiprocessing
import sys

multiprocessing.freeze_support()  # a child process turns off here, before any import that it does not need

from gmassist_ui.main import main  # noqa: E402

sys.exit(main())
