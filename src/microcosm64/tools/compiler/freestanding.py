"""The compiler process: a plan on standard input, and its machine code on standard output."""

import marshal
import pickle
import re
import sys
from pathlib import Path
from typing import Any

from llvmlite import binding as llvm
from llvmlite import ir

from microcosm64.errors import KernelError
from microcosm64.paths import shown
from microcosm64.tools.compiler.cache import Built
from microcosm64.tools.compiler.jit import compiled
from microcosm64.tools.compiler.linker import ENTRY, MissingSymbolError, link
from microcosm64.tools.compiler.plan import Plan

_WORD = ir.IntType(64)


def build(plan: Plan, checked: bool, is_quick: bool, features: str) -> Built:
    """Code that is not tuned for speed is tuned for size."""
    (result,) = compiled(plan, checked=checked, freestanding=True).overloads.values()
    # Numba keeps an exception's text in a constant that it names picklebuf. Bare code could not
    # load that, and the status is enough.
    text = re.sub(r"(?m)^\s*store .*@\"?\.const\.picklebuf.*$", "", result.library.get_llvm_str())
    module = llvm.parse_assembly(text)
    module.link_in(llvm.parse_assembly(str(_thunk(plan, result))))
    for symbol in (*module.functions, *module.global_variables):
        if not symbol.is_declaration and symbol.name != ENTRY:
            symbol.linkage = "internal"
    for function in module.functions:
        if not function.is_declaration:
            for attribute in ("nounwind",) if is_quick else ("minsize", "optsize", "nounwind"):
                function.add_function_attribute(attribute)
    target = llvm.Target.from_triple("x86_64-unknown-linux-gnu")
    machine = target.create_target_machine(
        "x86-64", features, opt=2, reloc="pic", codemodel="small"
    )
    tuning = llvm.create_pipeline_tuning_options(speed_level=3 if is_quick else 2)
    tuning.loop_vectorization = tuning.loop_unrolling = is_quick
    tuning.slp_vectorization = False  # its shuffles lengthen a filter's wait for its last sample
    passes = llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(module, passes)
    try:
        return *link(machine.emit_object(module)), plan.signature.letters
    except MissingSymbolError as missing:
        code = marshal.loads(plan.functions[-1].code)
        place = f"{shown(Path(code.co_filename))}:{code.co_firstlineno}"
        raise KernelError(f"{place}: {code.co_name} needs {missing}, which libm lacks") from None


def _thunk(plan: Plan, result: Any) -> ir.Module:
    """The entry: it takes `MachineCode`'s words apart, into the arguments that Numba expects."""
    module = ir.Module()
    description = result.fndesc
    kind = result.target_context.call_conv.get_function_type(
        description.restype, description.argtypes
    )
    kernel = ir.Function(module, kind, description.mangled_name)
    entry = ir.Function(module, ir.FunctionType(ir.IntType(32), [_WORD.as_pointer()]), ENTRY)
    builder = ir.IRBuilder(entry.append_basic_block())
    words = (builder.load(builder.gep(entry.args[0], [_WORD(n)])) for n in range(1, 2**16))
    values: list[Any] = []
    for parameter in plan.signature.parameters:
        values.append(next(words))
        if parameter.letter == "p":
            size, nbytes = _WORD(parameter.size), next(words)
            if parameter.is_array:
                # An owner and a parent, which it has not, then length, item size, data and shape.
                length = builder.udiv(nbytes, size)
                values[-1:] = _WORD(0), _WORD(0), length, size, values[-1], length, size

    def cast(word: Any, wanted: Any) -> Any:
        if isinstance(wanted, ir.PointerType):
            return builder.inttoptr(word, wanted)
        is_bool = wanted == ir.IntType(8)
        return builder.trunc(word, wanted) if is_bool else builder.bitcast(word, wanted)

    arguments = [builder.bitcast(entry.args[0], kind.args[0]), builder.alloca(kind.args[1].pointee)]
    arguments += (cast(*pair) for pair in zip(values, kind.args[2:], strict=True))
    status = builder.call(kernel, arguments)
    returned_none = builder.icmp_signed("==", status, status.type(-2))
    builder.ret(builder.select(returned_none, status.type(0), status))
    return module


if __name__ == "__main__":
    try:
        sys.stdout.buffer.write(marshal.dumps(build(*pickle.load(sys.stdin.buffer))))
    except KernelError as error:
        sys.exit(str(error))
