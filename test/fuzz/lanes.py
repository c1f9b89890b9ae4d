"""Programs about what the cpu target's vectors must get right: values that step from lane to lane, and wrap.

Beside a Program's variables, each thread has the small number `i`, the indices `u` and `z`, and the pointer `row`.
"""

from dataclasses import replace

from programs import Program, Scope

SHAPES = [(32, 1), (64, 1), (96, 1), (32, 3), (16, 5), (8, 9), (48, 2), (70, 1), (12, 7), (5, 3)]
STARTS = ["t", "t", "threadIdx.x", "threadIdx.y", "me", "(blockIdx.x * blockDim.x + threadIdx.x)", "u", "z", "n"]
OFFSETS = ["1u", "5u", "32u", "64u", "n", "blockDim.x", "0x7ffffff0u", "0x7fffffe0u", "0x80000000u", "0xffffffe0u"]
STEPS = [
    "({0} + {k})",
    "({0} - {k})",
    "({k} - {0})",
    "({0} * {f}u)",
    "({0} << {f})",
    "({0} + {1})",
    "({0} - {1})",
    "({0} & 31)",
    "({0} & ~31u)",
    "({0} % 32)",
    "({0} % 16)",
    "({0} / 32)",
    "({0} >> 5)",
    "({0} >> 4)",
    "({0} | 64)",
    "({0} ^ 96)",
    "unsigned({0})",
    "size_t({0})",
    "size_t(int({0}))",
    "unsigned(int({0}) / 32)",
    "unsigned(int({0}) % 64)",
    "unsigned(int({0}) >> 5)",
    "unsigned(i - {f})",
    "size_t(i + {f})",
    "(n > 2 ? {0} : {1})",
    "unsigned((unsigned char){0})",
]
TESTS = ["{0} < {k}", "{0} >= {k}", "{k} > {0}", "{0} <= {k}", "int({0}) < 32", "int({0}) >= 0", "{0} == {f}"]
SMALL = ["int(t) - {n}", "int(t) * {f}", "int(threadIdx.x) - 32", "{n} - int(t)", "i + {f}", "int(n)", "int({0} % 50)"]
# {T} is a type of number. Each thread writes only cells of its own.
STATEMENTS = [
    "i = {small};",
    "u = {0};",
    "u += {k};",
    "z = {0};",
    "z += {k};",
    "row = noise + {0} % 512;",
    "row = noise + 128 + ({small});",
    "{v} += row[{f}];",
    "{v} += unsigned(row - noise);",
    "{v} ^= unsigned(size_t({0}) >> 32) + {0};",
    "if ({0} < 512) {v} += ((const {T} *)noise)[{0}] >> 1;",
    "if ({0} < 512) {v} += ((const {T} *)noise)[{0}] >> 1;",
    "if (i >= -64 && i < 400) {v} += (noise + 64)[i];",
    "if ({0} < 200) {{ {R} r = ((const {R} *)noise)[{0}]; {v} += r.x ^ r.y * 3; }}",
    "if ({0} < 200) {{ uint4 r = ((const uint4 *)noise)[{0}]; {v} += r.x + r.y * 3 + r.z * 5 + r.w * 7; }}",
    "cells<{T}, {f}>(me, {j}) = {v};",
    "{v} += cells<{T}, {f}>(me, {j});",
    "cells<{T}, {f}>(BLOCKS * MOST_THREADS - 1 - me + 200, {j}) += {0};",
    "{{ {R} r = {{}}; r.x = {v}; r.y = {0}; cells<{R}, 1>(me, 0) = r; }}",
    "cells<uint4, 1>(me, 0) = make_uint4(a, b, c, {0});",
    "cells<bool, {f}>(me, {j}) ^= {c};",
    "{{ uint4 &cell = cells<uint4, 1>(me, 0), r = cell; r.y += {0}; {v} ^= r.w + r.x; cell = r; }}",
    "{v} += noise[{0} / {f} % 64 + {1} % 2 * 96];",
    "atomicAdd(sums + 3, {0}); atomicAdd(&total_of<{T2}>, {0} % 8);",
    "own[{0} & 3] += {v};",
    "{{ unsigned list[2][3] = {{{{a, b}}, {{n, {f}}}}}; list[{0} & 1][{j} % 3] ^= {k}; {v} += list[{1} & 1][{0} % 3]; }}",
    "{v} += larger({v}, unsigned({0}));",
    "{v} += unsigned({0}) / ({v} % 7 + 1) + int({0}) % (int(n) + 2);",
    "{v} += first_above(unsigned({0}) % 64, {v} >> 28);",
]


class LaneProgram(Program):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.shape = self.random.choice(SHAPES[:4] if self.has_warps else SHAPES)
        self.has_pointers = self.has_classes = False
        self.start += "BEGIN_LANES\n"
        self.finish = "finish(a, b + i * (n & 1), c, own, near)" if self.chance(0.3) else self.finish

    def index(self, scope: Scope, depth: int) -> str:
        """An unsigned number of 32 or 64 bits."""
        if depth <= 0:
            return self.random.choice([*STARTS, *scope.counters])
        return self.spell(self.random.choice(STEPS), scope, depth - 1)

    def spell(self, template: str, scope: Scope, depth: int) -> str:
        pick = self.random.choice
        return template.format(
            self.index(scope, depth),
            self.index(scope, depth - 1),
            c=self.condition(scope, 0) if "{c}" in template else "",
            f=self.random.randrange(1, 6),
            j=self.random.randrange(5),
            k=pick(OFFSETS),
            n=self.random.randrange(1, 32),
            small=self.spell(pick(SMALL), scope, 0) if "{small}" in template else "",
            v=pick("abc"),
            R=pick(["uint2", "uint3", "ushort2", "uchar3", "ulong2"]),
            T2=pick(["int", "float", "double", "unsigned long long"]),
            T=pick(["unsigned char", "short", "unsigned", "unsigned", "unsigned long long"]),
        )

    def condition(self, scope: Scope, depth: int) -> str:
        if scope.in_kernel and self.chance(0.6):
            return f"({self.spell(self.random.choice(TESTS), scope, 1)})"
        return super().condition(scope, depth)

    def strided_loop(self, scope: Scope) -> str:
        """Its counter is the kernel's own, as in old C."""
        rounds = self.name("rounds")
        body = self.block(replace(scope.nested(scope.mask), jumps=("break", "continue")))
        step = self.random.choice(["32", "blockDim.x", "gridDim.x * blockDim.x"])
        start = self.spell(self.random.choice(SMALL), scope, 0)
        return f"int {rounds} = 0;\nfor (i = {start}; i < 150 && {rounds}++ < 3; i += {step}) {body}"

    def grid_loop(self, scope: Scope) -> str:
        counter = self.name("k")
        inner = replace(scope.nested(scope.mask), counters=(*scope.counters, counter), jumps=("break", "continue"))
        return (
            f"for (unsigned {counter} = me; {counter} < 300; {counter} += gridDim.x * blockDim.x) {self.block(inner)}"
        )

    def skip(self, scope: Scope) -> str:
        first, second, inner = self.name("label"), self.name("label"), scope.nested(scope.mask)
        tests = [self.condition(scope, 0) for _ in range(2)]
        parts = [self.block(inner) for _ in range(2)]
        return f"{{\nif {tests[0]} goto {first};\nif {tests[1]} goto {second};\n{parts[0]}\n{first}: {parts[1]}\n{second}:;\n}}"

    def statement(self, scope: Scope) -> str:
        if scope.in_kernel and scope.depth > 0 and not self.tracks_masks and self.chance(0.25):
            return self.random.choice([self.strided_loop, self.grid_loop, self.skip])(scope)
        if scope.in_kernel and self.chance(0.45 if scope.depth else 0.8):
            count = self.random.randrange(1, 4)
            return " ".join(
                self.spell(self.random.choice(STATEMENTS), scope, self.random.randrange(3)) for _ in range(count)
            )
        return super().statement(scope)
