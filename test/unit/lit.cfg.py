"""The GoogleTest programs that the build made from the folders here."""

from pathlib import Path
from typing import Any

import lit.formats

config: Any = globals()["config"]
lit_config: Any = globals()["lit_config"]

lit_config.load_config(config, str(Path(__file__).parent.parent / "lit.cfg.py"))
config.name = "Cuclid-unit"
config.test_format = lit.formats.GoogleTest(".", "-tests")
config.test_exec_root += "/unit"
config.test_source_root = config.test_exec_root
