"""Random CUDA programs whose result is defined, each a function of its seed alone.

A program is a kernel and its helpers, all named `s<seed>_...`, so that many fit in one file. Each thread has the numbers
`a`, `b` and `c`, and four words each of private, shared and global memory, which only it touches; it meets the others
through warp operations and barriers. All arithmetic that could overflow is unsigned.
"""

import random
from collections.abc import Callable
from dataclasses import dataclass, replace

SHAPES = [(32, 1), (64, 1), (70, 1), (12, 7), (32, 3), (45, 1)]
EDGES = ["0u", "1u", "7u", "31u", "32u", "255u", "0x8000u", "0xffffffu", "0x7fffffffu", "0x80000000u", "0xffffffffu"]
INTEGERS = ["signed char", "unsigned char", "short", "unsigned short", "int", "unsigned", "long long", "bool"]
PLACES = ["own", "near", "far"]  # private, shared, global

# Each takes unsigned operands and gives an unsigned.
ARITHMETIC = [
    "({0} + {1})",
    "({0} - {1})",
    "({0} * {1})",
    "({0} ^ {1})",
    "({0} | {1} >> 9)",
    "({0} << ({1} & 31))",
]
EDGE_CASES = [
    "({0} / ({1} | 1))",
    "({0} % ({1} % 97 + 1))",
    "unsigned(int({0}) / (int({1} % 9) * 3 - 11))",
    "unsigned(int({0}) % (int({1} % 9) * 3 - 11))",
    "unsigned(int({0}) >> ({1} & 31))",
    "unsigned(({type})({0}) >> 1)",
    "unsigned((long long)({type})({0}) * short({1}) >> 13)",
    "unsigned(({type})({0}) < ({other})({1}))",
    "unsigned(-(long long)({type})({0}) / 3 >> 7)",
    "unsigned((unsigned long long){0} << ({1} & 63) >> 29)",
    "unsigned(~({narrow})({0}) + ({narrow})({1}))",
    "unsigned(abs(int({0}) | 1) - min(short({1}), short(3)) / 0x10000)",
    "max({0}, int({1}))",
    "unsigned(__popc({0}) + __clz({1}) * __ffs({0}))",
    "unsigned(__mulhi({0}, {1}) ^ __umulhi({0}, {1}) >> 3)",
    "unsigned(__mul24({0}, {1}) ^ __hadd({0}, {1}))",
    "__byte_perm({0}, __brev({1}), {1} & 0x7777)",
    "__funnelshift_lc({0}, {1}, {0} & 63)",
    "__sad({0}, {1}, 5)",
    "unsigned(__float2int_rz(float(int({0})) * 4.0f))",
    "unsigned(__float2uint_rn(__int2float_rd({0}) * 0.5f))",
]
# {m} is the mask of the lanes that are there, {0} a value and {c} a condition.
WARP_OPERATIONS = [
    "__ballot_sync({m}, {c})",
    "unsigned(__any_sync({m}, {c}))",
    "unsigned(__all_sync({m}, {c}))",
    "__match_any_sync({m}, {0} % 3)",
    "__shfl_sync({m}, {0}, 31 - __clz(__ballot_sync({m}, 1)))",
    "from_partner({m}, t, {0}, {n})",
]
OLD_WARP_OPERATIONS = ["__ballot({c})", "unsigned(__any({c}))", "unsigned(__all({c}))", "__activemask()"]
# {p} and {q} are pointers to four words, {i} and {j} indices, {v} a variable and {s} the program's prefix.
POINTER_STATEMENTS = [
    "{p}[{i}] = {0};",
    "{p}[{i}] += {q}[{j}];",
    "{v} += {p}[{i}];",
    "p = {c} ? {p} : {q};",
    "p = {p};",
    "exchange({p}[{i}], {c} ? {v} : {q}[{j}]);",
    "((unsigned char *){p})[{0} & 15] ^= {1};",
    "{v} ^= total({c} ? {p} : table + {n} % 4);",
    "{{ Span span = {{{p}, {i}}}, other = {{{q}, {j}}}; if ({c}) exchange(span, other); span.at() += other.at() >> 1; }}",
    "{{ unsigned *all[] = {{{p}, {q}, own}}; all[{0} % 3][{i}] -= {v}; }}",
    "for (unsigned *at = {p}, *end = at + {i}; at != end;) {v} += *at++;",
    "*(unsigned *)((size_t){p} + 4 * {i}) ^= {0};",
]
CLASS_STATEMENTS = [
    "{{ {s}Item item({0}); item += {s}Item({1}); {v} ^= item.hash(); }}",
    "{{ {s}Item items[2] = {{{0}, {1}}}; exchange(items[0], items[{i} & 1]); {v} += items[0].hash(); }}",
    "{{ {s}Item item = {c} ? {s}Item({0}) : {s}Item({1}) + {v}; {p}[{i}] = item.hash(); }}",
    "{{ {s}Base base({0}); {s}Derived derived({1}); {s}Base &either = {c} ? base : derived; {v} = either.step({v}); }}",
    "{v} = twice([&, kept = {0}](unsigned x) mutable {{ return kept += x + {p}[{i}]; }}, {1});",
    "{{ auto [low, high] = Pair<{type}, {other}>{{({type}){0}, ({other}){1}}}; {v} += unsigned(low) * 3 + high; }}",
]


@dataclass(frozen=True)
class Scope:
    """What is true where a statement stands."""

    depth: int
    mask: str  # the lanes that are here; some may have exited
    in_kernel: bool = True
    whole_block: bool = False  # all threads that have not exited are here
    counters: tuple[str, ...] = ()
    jumps: tuple[str, ...] = ()  # which of `break` and `continue` may stand here
    loop_mask: str = ""  # the lanes that are still in the loop

    def nested(self, mask: str) -> "Scope":
        return replace(self, depth=self.depth - 1, mask=mask, whole_block=False)


def relies_on_convergence(seed: int) -> bool:
    """Such a program uses votes without masks, which Cuclid defines and CUDA does not."""
    return seed % 5 == 4


class Program:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.prefix = f"s{seed}_"
        self.shape = self.random.choice(SHAPES)
        self.converges = relies_on_convergence(seed)
        # Each program leans to some features, since one with all of them is slow to compile.
        self.has_warps = self.converges or self.random.random() < 0.5
        self.tracks_masks = self.has_warps and not self.converges
        self.has_pointers = self.random.random() < 0.5
        self.has_classes = self.random.random() < 0.35
        self.names = 0
        self.can_call = False
        self.start = "BEGIN_KERNEL\n"
        self.finish = "finish(a, b, c, own, near)"

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def name(self, stem: str) -> str:
        self.names += 1
        return f"{stem}{self.names}"

    def fill(self, template: str, scope: Scope, depth: int) -> str:
        pick = self.random.choice
        pointers = PLACES + ["p", "p"]
        return template.format(
            *(self.value(scope, depth) if f"{{{index}}}" in template else "" for index in range(2)),
            c=self.condition(scope, depth) if "{c}" in template else "",
            i=f"({self.value(scope, 0)} & 3)",
            j=self.random.randrange(4),
            m=scope.mask,
            n=self.random.randrange(1, 32),
            p=pick(pointers),
            q=pick(pointers),
            s=self.prefix,
            v=pick("abc"),
            type=pick(INTEGERS),
            other=pick(INTEGERS),
            narrow=pick(INTEGERS[:4]),
        )

    def value(self, scope: Scope, depth: int) -> str:
        """An expression without effects."""
        if depth <= 0 or self.chance(0.2):
            leaves: list[str] = [
                *"aabbcct",
                "n",
                "(t / 32)",
                "blockIdx.x",
                self.random.choice(EDGES),
                *scope.counters * 2,
            ]
            return self.random.choice(leaves)
        return self.fill(self.random.choice(EDGE_CASES if self.chance(0.4) else ARITHMETIC), scope, depth - 1)

    def condition(self, scope: Scope, depth: int) -> str:
        if depth > 0 and self.chance(0.15):
            return f"({self.condition(scope, 0)} {self.random.choice(['&&', '||'])} {self.condition(scope, 0)})"
        if self.chance(0.25):
            subject = self.random.choice(["t", "t % 32", "t / 32", "n", "blockIdx.x"])
            return f"({subject} < {self.random.choice([1, 2, 4, 16, 32, 40])})"
        return f"(({self.value(scope, depth)} >> 1) % 5 < {self.random.randrange(1, 5)})"

    def warp_value(self, scope: Scope) -> str:
        choices = WARP_OPERATIONS + OLD_WARP_OPERATIONS * 2 if self.converges else WARP_OPERATIONS
        return self.fill(self.random.choice(choices), scope, 1)

    def test(self, scope: Scope) -> str:
        """A condition that may hold a vote."""
        if self.has_warps and self.chance(0.25):
            return f"({self.warp_value(scope)} % 3 == 1)"
        return self.condition(scope, 1)

    def narrow(self, mask: str, condition: str) -> tuple[str, str, str]:
        """Returns a statement, after it the condition, and the mask of the lanes for which that holds."""
        if not self.tracks_masks:
            return "", condition, mask
        flag, taken = self.name("if"), self.name("mask")
        return f"bool {flag} = {condition};\nunsigned {taken} = __ballot_sync({mask}, {flag});\n", flag, taken

    def inner(self, scope: Scope, mask: str) -> Scope:
        # A jump out of a branch would leave the masks around it naming lanes that are gone.
        return replace(scope.nested(mask), jumps=() if self.tracks_masks else scope.jumps)

    def branch(self, scope: Scope) -> str:
        setup, condition, taken = self.narrow(scope.mask, self.test(scope))
        text = f"{setup}if ({condition}) {self.block(self.inner(scope, taken))}"
        if self.chance(0.5):
            text += f" else {self.block(self.inner(scope, f'({scope.mask} & ~{taken})' if setup else taken))}"
        return text

    def switch(self, scope: Scope) -> str:
        choice = self.name("choice")
        text, mask = f"unsigned {choice} = {self.value(scope, 1)} % 3;\n", scope.mask
        after_first = "" if self.chance(0.5) and not self.has_warps else " break;"
        if self.tracks_masks:
            mask = self.name("mask")
            text += f"unsigned {mask} = __match_any_sync({scope.mask}, {choice});\n"
        arms = [self.block(replace(scope.nested(mask), depth=0, jumps=())) for _ in range(3)]
        cases = f"case 0: {arms[0]}{after_first}\ncase 1: {arms[1]} break;\ndefault: {arms[2]}"
        return f"{text}switch ({choice}) {{\n{cases}\n}}"

    def loop(self, scope: Scope) -> str:
        counter, limit = self.name("i"), self.name("limit")
        is_uniform = self.chance(0.35)
        text = f"unsigned {limit} = {'n' if is_uniform else self.value(scope, 1) + ' % 4'};\n"
        body = replace(scope.nested(scope.mask), counters=(*scope.counters, counter), jumps=("break", "continue"))
        if is_uniform and scope.whole_block and self.chance(0.6):
            body = replace(body, whole_block=True, jumps=())
        elif self.tracks_masks:
            stay, here = self.name("stay"), self.name("mask")
            start = f"{stay} = __ballot_sync({stay}, {counter} < {limit});\nif ({counter} >= {limit}) break;\n"
            # One kind only: lanes that continue would wait for those that then break.
            body = replace(body, mask=here, loop_mask=stay, jumps=(self.random.choice(body.jumps),))
            statements = self.block(body, f"{start}unsigned {here} = {stay};\n")
            return f"{text}for (unsigned {counter} = 0, {stay} = {scope.mask};; {counter}++) {statements}"
        return text + self.random.choice(
            [
                "for (unsigned {0} = 0; {0} < {1}; {0}++) {2}",
                "unsigned {0} = 0;\nwhile ({0}++ < {1}) {2}",
                "unsigned {0} = 0;\ndo {2} while (++{0} < {1});",
            ]
        ).format(counter, limit, self.block(body))

    def jump(self, scope: Scope) -> str:
        keyword = self.random.choice(scope.jumps)
        if not self.tracks_masks:
            return f"if {self.test(scope)} {keyword};"
        flag = self.name("leaves")
        masks = f"{scope.loop_mask} = {scope.mask}" if keyword == "break" else scope.mask
        vote = f"{masks} = __ballot_sync({scope.mask}, !{flag});"
        return f"bool {flag} = {self.test(scope)};\n{vote}\nif ({flag}) {keyword};"

    def leave(self, scope: Scope) -> str:
        result = f"{{ *out = {self.finish}; return; }}" if scope.in_kernel else "return a + b;"
        return f"if (({self.value(scope, 1)} >> 2) % 7 == 0) {result}"

    def barrier(self, scope: Scope) -> str:
        template = "posts[t] = {0};\n__syncthreads();\n{v} += posts[(t + {n}) % (blockDim.x * blockDim.y)];\n"
        closing = self.random.choice(["__syncthreads();", "{v} += __syncthreads_count({c});"])
        return self.fill(template + closing, scope, 1)

    def guarded(self, scope: Scope) -> str:
        return self.block(self.inner(scope, scope.mask), self.fill("OnExit guard{{{v}, {n}}};\n", scope, 0))

    def statement(self, scope: Scope) -> str:
        def simple(templates: list[str]) -> Callable[[Scope], str]:
            return lambda scope: self.fill(self.random.choice(templates), scope, 1)

        nests = scope.depth > 0
        choices: list[tuple[float, Callable[[Scope], str]]] = [
            (3, lambda scope: self.fill("{v} = {v} * 3 + {0};", scope, 2)),
            (4 * self.has_warps, lambda scope: f"{self.random.choice('abc')} += {self.warp_value(scope)};"),
            (4 * (self.has_pointers and scope.in_kernel), simple(POINTER_STATEMENTS)),
            (3 * (self.has_classes and scope.in_kernel), simple(CLASS_STATEMENTS)),
            (2 * (self.can_call and scope.in_kernel), simple(["{v} += {s}helper({m}, t, n, {0});"])),
            (0.5 * scope.in_kernel, simple(["atomicAdd(sums + {j}, {0});", "atomicXor(sums + 4 + {j}, {0});"])),
            (4 * nests, self.branch),
            (3 * nests, self.loop),
            (0.7 * nests, self.switch),
            (1 * (nests and self.has_classes), self.guarded),
            (2.5 * bool(scope.jumps), self.jump),
            (0.6 * (scope.in_kernel or not self.tracks_masks), self.leave),
            (1.5 * (scope.whole_block and self.has_warps), self.barrier),
        ]
        weights, makers = [weight for weight, _ in choices], [maker for _, maker in choices]
        return self.random.choices(makers, weights)[0](scope)

    def block(self, scope: Scope, start: str = "", end: str = "", count: int = 0) -> str:
        statements = "".join(self.statement(scope) + "\n" for _ in range(count or self.random.randrange(1, 3)))
        return "{\n" + "".join(f"  {line}\n" for line in (start + statements + end).splitlines()) + "}"

    def classes(self) -> str:
        types = [self.random.choice(INTEGERS) for _ in range(2)]
        bits = f"{self.random.choice(['int', 'unsigned'])} bits : {self.random.randrange(2, 20)}"
        members = self.random.sample([f"{types[0]} x", f"{types[1]} y", bits], 3)
        scope = Scope(0, "")
        start = "unsigned b = seed, c = 5, t = 1, n = 2;"
        return f"""struct {self.prefix}Item {{
  {"; ".join(members)};
  __device__ {self.prefix}Item(unsigned a) {{ x = a; y = a >> 9; bits = a >> 3; }}
  __device__ {self.prefix}Item &operator+=(const {self.prefix}Item &other) {{
    x = unsigned(x) + unsigned(other.y); y = unsigned(y) ^ other.bits; bits ^= short(other.x);
    return *this;
  }}
  __device__ friend {self.prefix}Item operator+({self.prefix}Item a, unsigned b) {{ return a += b; }}
  __device__ unsigned hash() const {{ return unsigned(x) * 31 + unsigned(y) * 7 + bits; }}
}};
struct {self.prefix}Base {{
  {types[0]} seed;
  __device__ {self.prefix}Base(unsigned a) : seed(a) {{}}
  __device__ virtual unsigned step(unsigned a) {{ {start} return {self.value(scope, 1)}; }}
}};
struct {self.prefix}Derived : Pair<{types[1]}, char>, {self.prefix}Base {{
  __device__ {self.prefix}Derived(unsigned a) : {self.prefix}Base(a * 3) {{ first = a; }}
  __device__ unsigned step(unsigned a) override {{ {start} return {self.value(scope, 1)} + first; }}
}};
"""

    def source(self) -> str:
        everyone = "__activemask()" if self.converges else "0xffffffffu"
        text = self.classes() if self.has_classes else ""
        if self.chance(0.35):
            scope = Scope(1, everyone if self.converges else "mask", in_kernel=False)
            body = self.block(scope, "unsigned b = t, c = 1;\n", "return a + b + c;\n", 2)
            text += (
                f"__device__ unsigned {self.prefix}helper(unsigned mask, unsigned t, unsigned n, unsigned a) {body}\n"
            )
            self.can_call = True
        scope = Scope(self.random.choice([1, 2, 2, 3]), everyone, whole_block=True)
        body = self.block(scope, self.start, f"*out = {self.finish};\n", self.random.randrange(2, 5))
        return f"{text}__global__ void {self.prefix}kernel(unsigned *memory, unsigned n) {body}\n"
