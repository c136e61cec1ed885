"""Runs a Python file that the node's owner has named, as a module."""

import hashlib
import os
import sys
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_loader
from pathlib import Path
from types import ModuleType


def expanded(path: Path) -> Path:
    """Spells out a leading `~`. A slip such as `~bots/b.py` stays as it is, and names no file."""
    return Path(os.path.expanduser(path))  # noqa: PTH111 (Path's own raises for an unknown user)


def load_file(path: Path) -> ModuleType:
    """Runs each file once, and raises whatever it raises. It may import the files beside it."""
    path = expanded(path).resolve()
    # A name of its own, so that a file called `random.py` takes no other module's place.
    name = f"fairtable_file_{hashlib.sha256(os.fsencode(path)).hexdigest()[:16]}"
    if name in sys.modules:
        return sys.modules[name]
    source = path.read_bytes()
    # As PowerShell saves it. Python itself would speak of null bytes.
    if source.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        raise SyntaxError("It is saved as UTF-16. Save it as UTF-8.")
    # From the source each time: cached bytecode misses an edit made within the same second.
    code = compile(source, str(path), "exec", dont_inherit=True)
    spec = spec_from_loader(name, SourceFileLoader(name, str(path)))
    assert spec is not None
    module = sys.modules[name] = module_from_spec(spec)
    search_also(path.parent)
    try:
        exec(code, vars(module))
    except BaseException:
        del sys.modules[name]
        raise
    return module


def search_also(folder: Path) -> None:
    """Last, so that nothing there hides an installed module."""
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
