"""The compiler process: plans on standard input, and their machine code on standard output."""

import marshal
import os
import pickle
import re
import sys
import threading
from pathlib import Path
from typing import Any

from llvmlite import binding as llvm
from llvmlite import ir

from microcosm64.compilers.kernels.cache import Built, Options
from microcosm64.compilers.kernels.jit import SHARED, compiled
from microcosm64.compilers.kernels.linker import ENTRY, MissingSymbolError, link
from microcosm64.compilers.kernels.plan import Plan
from microcosm64.errors import KernelError
from microcosm64.paths import shown

_WORD = ir.IntType(64)
_IDLE_S = 20


def build(plan: Plan, options: Options) -> Built:
    is_quick = options.is_quick
    (result,) = compiled(plan, checked=options.checked, freestanding=True).overloads.values()
    # Numba keeps an exception's text in a constant that it names picklebuf. Bare code could not
    # load that, and the status is enough.
    text = re.sub(r"(?m)^\s*store .*@\"?\.const\.picklebuf.*$", "", result.library.get_llvm_str())
    module = llvm.parse_assembly(text)
    kernel = _declared(result)
    if options.is_callback:
        _add_callback_entry(kernel)
    else:
        _add_entry(kernel, plan)
    module.link_in(llvm.parse_assembly(str(kernel.module)))
    module.triple = options.triple
    for symbol in (*module.functions, *module.global_variables):
        if not symbol.is_declaration and symbol.name != ENTRY:
            symbol.linkage = "internal"
    for function in module.functions:
        if not function.is_declaration:
            for attribute in ("nounwind",) if is_quick else ("minsize", "optsize", "nounwind"):
                function.add_function_attribute(attribute)
            if SHARED in function.name and not is_quick:
                function.add_function_attribute("noinline")
    if not is_quick:  # these trade bytes for speed. Such a build has this process to itself.
        llvm.set_option("", "-disable-lsr")
        llvm.set_option("", "-disable-machine-licm")
    target = llvm.Target.from_triple(options.triple)
    machine = target.create_target_machine(
        "x86-64", options.features, opt=2, reloc="pic", codemodel="small"
    )
    tuning = llvm.create_pipeline_tuning_options(speed_level=3 if is_quick else 2)
    tuning.loop_vectorization = tuning.slp_vectorization = tuning.loop_unrolling = is_quick
    passes = llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(module, passes)
    try:
        return *link(machine.emit_object(module)), plan.signature.letters
    except MissingSymbolError as missing:
        code = marshal.loads(plan.functions[-1].code)
        place = f"{shown(Path(code.co_filename))}:{code.co_firstlineno}"
        raise KernelError(f"{place}: {code.co_name} needs {missing}, which libm lacks") from None


def _declared(result: Any) -> ir.Function:
    """Numba's function, in a new module. It takes places for its result and for an error, then
    the kernel's arguments, and gives a status."""
    description = result.fndesc
    kind = result.target_context.call_conv.get_function_type(
        description.restype, description.argtypes
    )
    return ir.Function(ir.Module(), kind, description.mangled_name)


def _add_callback_entry(kernel: ir.Function) -> None:
    """As with Numba's own callbacks, the result after an error is 0."""
    result, error, *parameters = kernel.ftype.args
    entry = ir.Function(kernel.module, ir.FunctionType(result.pointee, parameters), ENTRY)
    builder = ir.IRBuilder(entry.append_basic_block())
    place = builder.alloca(result.pointee)
    builder.store(result.pointee(0), place)
    builder.call(kernel, [place, builder.alloca(error.pointee), *entry.args])
    builder.ret(builder.load(place))


def _add_entry(kernel: ir.Function, plan: Plan) -> None:
    """It takes `MachineCode`'s words apart, into the arguments that Numba expects."""
    module, kind = kernel.module, kernel.ftype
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


def _next_job() -> Any:
    """With none for a while, the process leaves and gives its memory back."""
    patience = threading.Timer(_IDLE_S, os._exit, [0])
    patience.start()
    try:
        return pickle.load(sys.stdin.buffer)
    finally:
        patience.cancel()


if __name__ == "__main__":
    try:
        while True:
            marshal.dump(build(*_next_job()), sys.stdout.buffer)
            sys.stdout.buffer.flush()
    except KernelError as error:
        sys.exit(str(error))
    except EOFError:  # the parent has gone
        pass
