"""Marks the functions of a `VIPER = True` module for viper, MicroPython's machine-code compiler.

The source stays plain Python, which is what the simulator and web page run. For the chip, each
function gets viper's decorator, and its annotations become viper's types.
"""

import ast

from picoteller_tools.bundle.errors import BundleError

# This is the RP2040's architecture. The RP2350's Arm cores can run the same machine code.
ARCHITECTURE = "armv6m"
_MPY_FORMAT = (6, 3)  # the .mpy version that we write; machine code needs an exact match
_ARM_PROCESSORS = range(4, 9)  # armv6m and later, as numbered in MicroPython's py/persistentcode.h
_TYPES = {"int": "int", "bytes": "ptr8", "bytearray": "ptr8", "bytes | bytearray": "ptr8"}

Signature = tuple[list[str], str | None]  # viper's types for the arguments, and for the result


def runs_machine_code(mpy: int) -> bool:
    """Whether a MicroPython whose `sys.implementation._mpy` is `mpy` can run our machine code."""
    return (mpy & 0xFF, mpy >> 8 & 3) == _MPY_FORMAT and mpy >> 10 & 0xF in _ARM_PROCESSORS


def viper_signatures(path: str, tree: ast.Module) -> dict[str, Signature]:
    if not any(isinstance(n, ast.Assign) and ast.unparse(n) == "VIPER = True" for n in tree.body):
        return {}

    def viper_type(annotation: ast.expr | None, owner: ast.FunctionDef) -> str:
        if annotation is None or ast.unparse(annotation) not in _TYPES:
            raise BundleError(path, owner, "machine code takes only int, bytes and bytearray")
        return _TYPES[ast.unparse(annotation)]

    return {
        node.name: (
            [viper_type(argument.annotation, node) for argument in node.args.args],
            None if isinstance(node.returns, ast.Constant) else viper_type(node.returns, node),
        )
        for node in tree.body
        if isinstance(node, ast.FunctionDef)
    }


def mark_as_viper(function: ast.FunctionDef, signature: Signature) -> None:
    arguments, result = signature
    function.decorator_list = [ast.Attribute(ast.Name("micropython"), "viper")]
    for argument, name in zip(function.args.args, arguments, strict=True):
        argument.annotation = ast.Name(name)
    function.returns = ast.Name(result) if result else None
