"""usage: generate.py SHAPE SIZE. Prints a CUDA file that is extreme in one way."""

import sys

shape, size = sys.argv[1], int(sys.argv[2])


def each(pattern: str, between: str = "\n") -> str:
    return between.join(pattern.format(i=i, next=i + 1) for i in range(size))


def clones() -> tuple[str, str]:
    parameters, arguments = each("int *a{i},", "") + "int", each("a{i},", "") + "0"
    text = f"__shared__ int s[1];\n__device__ void f0({parameters}) {{ {each('++*a{i};', '')} }}\n"
    for i in range(size):
        mixed = arguments.replace(f"a{i},", "s,")
        text += f"__device__ void f{i + 1}({parameters}) {{ f{i}({arguments}); f{i}({mixed}); }}\n"
    return text, f"f{size}({'p,' * size} 0);"


def calls(first: str, body: str) -> tuple[str, str]:
    helpers = each("__device__ int f{next}(int x) {{ return " + body + "; }}")
    return f"__device__ int f0(int x) {{ return {first}; }}\n{helpers}", f"x = f{size}(x);"


def types(members: str) -> tuple[str, str]:
    return "union U0 { int a; };\n" + each("union U{next} {{ U{i} " + members + "; }};"), f"*(U{size} *)p = {{}};"


# What stands before the kernel, and what in it.
shapes = {
    "sum": lambda: ("", f"x = {each('p[{i}]', '+')};"),
    "choices": lambda: ("", f"x = {each('x == {i} ? p[{i}] :')} 0;"),
    "else-ifs": lambda: ("", each("if (x == {i}) x = p[{i}];", "\nelse ")),
    "statements": lambda: ("", each("if (x == {i}) {{ x += p[{i}]; }}")),
    "tokens": lambda: ("#define M0 ;\n" + each("#define M{next} M{i} M{i}"), f"M{size}"),
    "calls": lambda: calls("x", "f{i}(x) + 1"),
    "copies": lambda: calls("__shfl_xor_sync(~0u, x, 1)", "f{i}(f{i}(x))"),
    "clones": clones,
    "destructors": lambda: ("struct G { __device__ ~G() {} };", each("G g{i}; if (p[{i}]) return;")),
    "members": lambda: types("a, b"),
    "types": lambda: types("a"),
    "elements": lambda: (f"struct S {{ int a = 1; }};\n__device__ S table[{size}] = {{}};", "x = table[x].a;"),
    "ptx": lambda: ("", f'asm("mov.u32 %0, {"(" * size}1{")" * size};" : "=r"(x));'),
}
before, inside = shapes[shape]()
print(f"{before}\n__global__ void k(int *p) {{\nint x = *p;\n{inside}\n*p = x;\n}}")
