"""Builds generated programs with cuclid-nvcc --verify, and runs them."""

import json
import os
import subprocess
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Result:
    status: str  # as in the JSON report, or "lost" if the process died without one
    checksum: str | None  # of all the memory that the launch can reach; None if it did not end
    message: str


def build(source: Path, *options: str | Path) -> Path:
    """Raises CalledProcessError with the compiler's messages."""
    program = source.with_suffix("")
    command = ["cuclid-nvcc", "--verify", "-w", "-cudart", "shared", *options, source, "-o", program]
    subprocess.run(command, check=True, capture_output=True, text=True)
    return program


def run(program: Path, seeds: list[int], **environment: str) -> dict[int, Result]:
    """Runs each seed once. A launch that ends the process does not keep the later ones from running."""
    results: dict[int, Result] = {}
    report = program.with_suffix(".json")
    while waiting := [seed for seed in seeds if seed not in results]:
        report.unlink(missing_ok=True)
        variables = os.environ | environment | {"CUCLID_VERIFY_JSON": str(report)}
        done = subprocess.run(
            [program, *map(str, waiting)], env=variables, capture_output=True, errors="replace", check=False
        )
        checksums = {int(seed): checksum for seed, checksum in map(str.split, done.stdout.splitlines())}
        for kernel in json.loads(report.read_text())["kernels"] if report.exists() else []:
            if kernel["launches"]["total"]:
                seed = int(kernel["name"][1:].partition("_")[0])
                message = "; ".join(finding["message"] for finding in kernel["findings"])
                results[seed] = Result(kernel["status"], checksums.get(seed), message)
        if not any(seed in results for seed in waiting):
            lost = next((seed for seed in waiting if seed not in checksums), waiting[-1])
            results[lost] = Result("lost", checksums.get(lost), done.stderr[-500:])
    return results
