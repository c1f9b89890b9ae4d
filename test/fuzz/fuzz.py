"""Tests the translator against the reference, and the verifier against mistakes, with generated programs.

SEEDS are numbers or ranges, such as 17 or 0-1999; those from 10000 up give the programs of lanes.py.
Takes cuclid and cuclid-nvcc from the PATH.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import lanes
import mutations
import programs
import running

# Programs in one file share a build, and the start of the OpenCL compiler.
BATCH = 50
FAILED = "FAILED"
FIRST_LANE_SEED = 10000
VECTORS = {"CUCLID_TARGET": "cpu", "CUCLID_VECTORS": "always"}
# Besides the targets: each of the two forms of `cpu` alone, and vectors with PoCL held to older instructions.
FORMS = {
    "vectors": VECTORS,
    "avx2": VECTORS | {"POCL_KERNELLIB_NAME": "avx2", "POCL_LLVM_CPU_NAME": "haswell"},
    "sse4": VECTORS | {"POCL_KERNELLIB_NAME": "sse41", "POCL_LLVM_CPU_NAME": "penryn"},
    "loops": {"CUCLID_TARGET": "cpu", "CUCLID_VECTORS": "never"},
}


def write_file(seeds: list[int]) -> str:
    """A whole CUDA file. It prints a checksum for each seed, or for those that its arguments name."""
    made = {seed: (programs.Program if seed < FIRST_LANE_SEED else lanes.LaneProgram)(seed) for seed in seeds}
    rows = "".join(f"    {{{seed}, {p.prefix}kernel, dim3{p.shape}}},\n" for seed, p in made.items())
    frame = Path(__file__).with_name("frame.cuh").read_text()
    sources = "\n".join(program.source() for program in made.values())
    return f"{frame}\n{sources}\nint main(int argc, char **argv) {{\n  return run(argc, argv, {{\n{rows}  }});\n}}\n"


def check(seeds: list[int], folder: Path, targets: list[str]) -> Counter[str]:
    """runs each program under each target, against the reference"""
    source = folder / "programs.cu"
    source.write_text(write_file(seeds))
    try:
        program = running.build(source)
    except subprocess.CalledProcessError as error:
        if len(seeds) > 1:
            return check(seeds[::2], folder, targets) + check(seeds[1::2], folder, targets)
        print(f"seed {seeds[0]} does not build:\n{error.stderr}")
        return Counter([FAILED])
    failed = set()
    for target in targets:
        for seed, result in running.run(program, seeds, **FORMS.get(target, {"CUCLID_TARGET": target})).items():
            if result.status != "verified":
                print(f"seed {seed}, {target}: {result.status}: {result.message}", flush=True)
                failed.add(seed)
    return Counter(FAILED if seed in failed else "agree" for seed in seeds)


def mutate(seeds: list[int], folder: Path, targets: list[str]) -> Counter[str]:
    """changes each program's OpenCL once; verify must object exactly if the result changes"""
    source, kernels = folder / "programs.cu", folder / "kernels"
    source.write_text(write_file(seeds))
    right = running.run(running.build(source), seeds, CUCLID_VERIFY_SKIP="*")
    subprocess.run(["cuclid", "translate", source, "-o", kernels], check=True, capture_output=True)
    text, kinds = (kernels / "programs.cl").read_text(), {}
    for seed in seeds:
        text, kinds[seed] = mutations.mutate(text, seed)
    (kernels / "programs.cl").write_text(text)
    program = running.build(source, "--kernels", kernels)

    counts: Counter[str] = Counter()
    for seed in seeds:
        # Alone, since a wild write must not reach the next.
        result = running.run(program, [seed], CUCLID_VERIFY_TIMEOUT="20")[seed]
        if result.status == "differs":
            counts[f"{kinds[seed]} caught" if result.checksum != right[seed].checksum else "stray write caught"] += 1
        elif result.status == "verified" and result.checksum == right[seed].checksum:
            counts["harmless"] += 1
        else:
            print(f"seed {seed}, a changed {kinds[seed]}: {result.status}: {result.message}", flush=True)
            counts[FAILED] += 1
    return counts


def seed_range(text: str) -> range:
    first, _, last = text.partition("-")
    return range(int(first), int(last or first) + 1)


def main() -> int:
    actions: dict[str, Callable[[list[int], Path, list[str]], Counter[str]]] = {"check": check, "mutate": mutate}
    listing = "".join(f"  {name:7} {action.__doc__}\n" for name, action in actions.items())
    parser = argparse.ArgumentParser(
        description=f"{__doc__}\n{listing}  print   writes the programs as one CUDA file",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("action", choices=[*actions, "print"])
    parser.add_argument("seeds", nargs="+", type=seed_range, metavar="SEEDS")
    parser.add_argument("--targets", default="vectors,loops,portable", help="add native on an NVIDIA GPU (%(default)s)")
    parser.add_argument("--for-nvcc", action="store_true", help="leave out programs that vote without masks")
    parser.add_argument("-j", "--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    seeds = sorted({seed for each in options.seeds for seed in each})
    seeds = [seed for seed in seeds if not (options.for_nvcc and programs.relies_on_convergence(seed))]
    if options.action == "print":
        print(write_file(seeds), end="")
        return 0

    def run_batch(start: int) -> Counter[str]:
        batch = seeds[start : start + BATCH]
        with tempfile.TemporaryDirectory() as folder:
            counts = actions[options.action](batch, Path(folder), options.targets.split(","))
        print(f"seeds {batch[0]}-{batch[-1]}: {spell(counts)}", file=sys.stderr, flush=True)
        return counts

    with ThreadPoolExecutor(options.jobs) as pool:
        total: Counter[str] = sum(pool.map(run_batch, range(0, len(seeds), BATCH)), Counter())
    print(f"{len(seeds)} programs: {spell(total)}")
    return int(FAILED in total)


def spell(counts: Counter[str]) -> str:
    return ", ".join(f"{count} {what}" for what, count in sorted(counts.items()))


if __name__ == "__main__":
    sys.exit(main())
