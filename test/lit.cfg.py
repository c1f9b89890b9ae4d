"""All the tests are one lit run: lit/ here, and cases/ and unit/ with settings of their own."""

import os
import shutil
from pathlib import Path
from typing import Any

import lit.formats

# lit defines these before it runs this file.
config: Any = globals()["config"]
lit_config: Any = globals()["lit_config"]

tests = Path(__file__).parent
build = Path(lit_config.params.get("build", tests.parent / "build")).resolve()

config.name = "Cuclid"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".cu", ".ir", ".test"]
config.excludes = ["Inputs", "bench"]
config.test_source_root = str(tests)
config.test_exec_root = str(build / "test")

llvm_tools = Path(shutil.which("clang-22") or lit_config.fatal("run ./dev build first")).resolve().parent
config.environment["PATH"] = os.pathsep.join([str(build / "bin"), str(llvm_tools), os.environ["PATH"]])
config.environment["XDG_CACHE_HOME"] = str(build / "test/cache")
for name in ("CUCLID_DEVICE", "CUCLID_TARGET", "CUCLID_VECTORS", "OCL_ICD_FILENAMES", "OCL_ICD_VENDORS"):
    if name in os.environ:
        config.environment[name] = os.environ[name]

# Without micromamba the toolkit has Debian's Thrust and CUB, which are older and come without libcu++.
if (build / "lib/cuclid/cccl/cuda/atomic").exists():
    config.available_features.add("cccl")

# Each row may use the rows below it. docs/testing.md explains them.
config.substitutions += [
    (
        "%translate",
        "rm -rf %t && mkdir -p %t && %strip %s > %t/input.cu && cuclid translate %t/input.cu -I %S -o %t/out",
    ),
    ("%strip", "sed -E 's,// *[A-Z][A-Z0-9_-]*([{]LITERAL[}])?:.*,,'"),
    ("%native_cl", "%t/out/input.native.cl"),
    ("%cpu_cl", "%t/out/input.cpu.cl"),
    ("%cl", "%t/out/input.cl"),
    ("%cpp", "%t/out/input.cpp"),
    ("%build-tree", f"{tests}/lit/port/Inputs/build-tree %toolkit"),
    ("%database", str(tests / "lit/port/Inputs/database")),
    ("%check-case", str(tests / "check-case")),
    ("%oclgrind", str(tests / "under-oclgrind")),
    ("%toolkit", str(build / "lib/cuclid")),
    ("%build", str(build)),
    ("%root", str(tests.parent)),
]
