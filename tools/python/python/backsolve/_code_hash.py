"""Hashes the code and the data that a game's methods can reach.

The hash is taken from the live objects, not from source files. So it also covers a class that was
defined in a notebook, a global that was set at run time, and a file that was edited after its
import. It ignores comments, line numbers and paths. A game whose methods read a file or load code
dynamically has no hash.

The traversal follows attributes, base classes, closures and the globals that functions name. It
stops at installed packages, which are identified by the size and the timestamp of their module.
"""

import contextlib
import copyreg
import dis
import functools
import hashlib
import importlib.util
import marshal
import os
import site
import struct
import sys
from collections.abc import ItemsView, Iterator, KeysView, Mapping, ValuesView
from importlib.machinery import ModuleSpec, PathFinder
from types import CodeType, FunctionType, MappingProxyType, MethodType, ModuleType
from typing import Any, NamedTuple

# Later versions write references, so their output depends on object identity.
MARSHAL_VERSION = 2
PICKLE_PROTOCOL = 4
SITE_DIRECTORIES = (*site.getsitepackages(), site.getusersitepackages())
SCALAR_TYPES = {type(None), type(...), bool, int, float, complex, str, bytes}
# Python 3.10 serializes a set in an order that differs between processes.
CONTAINER_TYPES = {tuple, list, dict, set, frozenset} if sys.version_info >= (3, 11) else set()
# Locks, streams, sockets and random number generators hold no rules.
STATELESS_MODULES = ("_thread", "_io", "_queue", "socket", "random", "numpy.random")
# Code that uses these depends on input that the traversal cannot see.
DYNAMIC_BUILTINS = {"open", "eval", "exec", "globals", "__import__"}
DYNAMIC_NAMES = {"import_module", "argv", "read_text", "read_bytes", "read_csv", "loadtxt"}
# A function with one of each opens its file for output.
WRITE_MODES = {"a", "ab", "w", "wb"}
WRITE_FUNCTIONS = {"write", "writelines", "print", "dump"}
# What a constructor reads is hashed through the attributes that it sets.
CONSTRUCTORS = {"__init__", "__post_init__"}


class UnhashableGameError(Exception):
    """The game depends on state that cannot be read. The message names it."""


class Import(NamedTuple):
    module_name: str
    members: tuple[str, ...]
    level: int


class CodeReferences(NamedTuple):
    """What a code object and those nested in it refer to."""

    global_names: list[str]
    imports: list[Import]
    names: set[str]
    strings: list[str]


def compute_code_hash(game: object) -> str:
    """Return the hash in hexadecimal, or raise UnhashableGameError."""
    return CodeHasher(game).compute_hash()


class CodeHasher:
    """A depth-first traversal of the object graph below one game."""

    def __init__(self, game: object) -> None:
        self.game = game
        # The game's own packages are traversed even if they are installed.
        modules = [cls.__module__ for cls in type(game).__mro__]
        self.game_packages = {module.partition(".")[0] for module in modules}
        self.game_packages -= {"backsolve", "abc", "builtins", "typing"}
        # Maps an id to the visit number and the object, which must stay alive to keep its id.
        self.visited: dict[int, tuple[int, object]] = {}
        self.compiled_modules: set[str] = set()

    def compute_hash(self) -> str:
        hasher = hashlib.blake2b(sys.implementation.cache_tag.encode(), digest_size=16)
        stack = [self.game]
        while stack:
            value = stack.pop()
            encoded = encode_plain_data(value)
            if encoded is None:
                label, children = self.visit_object(value)
                encoded = marshal.dumps((label, len(children)), MARSHAL_VERSION)
                stack.extend(children)
            hasher.update(encoded)
        return hasher.hexdigest()

    def visit_object(self, value: object) -> tuple[str, list[Any]]:
        """Return a label for the object and the objects that it refers to."""
        if type(value) is tuple:
            return "tuple", list(value)
        if id(value) in self.visited:
            return "reference", [self.visited[id(value)][0]]
        self.visited[id(value)] = len(self.visited), value
        if isinstance(value, ModuleType):
            return "module", self.list_module_contents(value)
        if isinstance(value, type):
            return "class", self.list_class_contents(value)
        if isinstance(value, FunctionType):
            return "function", self.list_function_contents(value)
        if isinstance(value, CodeType):
            return "code", list_code_contents(value)
        return type(value).__name__, list_instance_contents(value)

    def list_module_contents(self, module: ModuleType) -> list[Any]:
        return self.identify_library(module.__name__) or list_members(vars(module))

    def list_class_contents(self, cls: type) -> list[Any]:
        if library := self.identify_library(cls.__module__):
            return [library, cls.__qualname__]
        return [type(cls), cls.__bases__, *list_members(vars(cls))]

    def list_function_contents(self, function: FunctionType) -> list[Any]:
        # A library's decorator holds the game's function in its closure or in its attributes.
        contents: list[Any] = [function.__defaults__, function.__kwdefaults__, vars(function)]
        for cell in function.__closure__ or ():
            with contextlib.suppress(ValueError):  # The cell is empty.
                contents.append(cell.cell_contents)
        namespace = function.__globals__
        if library := self.identify_library(namespace.get("__name__", "")):
            return [library, function.__qualname__, *contents]
        references = scan_code(function.__code__)
        global_values = [namespace.get(name) for name in references.global_names]
        if function.__name__ not in CONSTRUCTORS:
            check_static_code(function.__qualname__, references, namespace)
            contents += read_environment(references, global_values)
        imported = self.list_imports(references, namespace.get("__package__"))
        return [function.__code__, *contents, *global_values, *imported]

    def list_imports(self, references: CodeReferences, package: str | None) -> list[Any]:
        """Return the modules that the code's import statements name, without running any."""
        modules: list[Any] = []
        for module_name, members, level in references.imports:
            with contextlib.suppress(ImportError):
                name = importlib.util.resolve_name("." * level + module_name, package)
                if library := self.identify_library(name.partition(".")[0]):
                    modules.append(library)
                    continue
                # A member may be a submodule.
                for candidate in name, *(f"{name}.{member}" for member in members):
                    modules.append(sys.modules.get(candidate) or self.compile_module(candidate))
        return modules

    def compile_module(self, name: str) -> list[Any]:
        """Return the code of a module that is not imported yet, and the modules that it imports."""
        spec = find_module_spec(name)
        if name in self.compiled_modules or not spec or not hasattr(spec.loader, "get_code"):
            return []
        self.compiled_modules.add(name)
        try:
            code = spec.loader.get_code(name)  # type: ignore[union-attr]
        except SyntaxError:
            return []
        if code is None:
            return self.identify_library(name) or []
        references = scan_code(code)
        check_static_code(name, references, {})
        return [
            code,
            *read_environment(references, []),
            *self.list_imports(references, spec.parent),
        ]

    def identify_library(self, module_name: str) -> list[Any] | None:
        """Return the identity of a library's module, or None if it is the user's Python code."""
        package = module_name.partition(".")[0]
        path = find_module_path(module_name)
        is_compiled = path.endswith((".so", ".pyd"))
        if package in self.game_packages and not is_compiled:
            return None
        if package == "backsolve" or is_standard_module(package, path):
            return [module_name]
        if is_compiled or path.startswith(SITE_DIRECTORIES):
            with contextlib.suppress(OSError):  # The module is inside an archive.
                status = os.stat(path)
                return [module_name, status.st_size, status.st_mtime_ns]
        return None


def check_static_code(name: str, references: CodeReferences, namespace: dict[str, Any]) -> None:
    """Raise UnhashableGameError if the code reads a file or loads code dynamically."""
    builtins = DYNAMIC_BUILTINS.intersection(references.global_names) - namespace.keys()
    has_write_mode = not WRITE_MODES.isdisjoint(references.strings)
    if has_write_mode and not WRITE_FUNCTIONS.isdisjoint(references.names):
        builtins -= {"open"}
    if dynamic_names := builtins | (DYNAMIC_NAMES & references.names):
        raise UnhashableGameError(f"{name} uses `{min(dynamic_names)}`")


def read_environment(references: CodeReferences, global_values: list[Any]) -> list[str | None]:
    """Return the values of the environment variables that the code may name."""
    if references.names.isdisjoint({"environ", "getenv"}):
        return []
    strings = references.strings + [value for value in global_values if isinstance(value, str)]
    return [os.environ.get(name) for name in strings if name.isidentifier()]


def encode_plain_data(value: Any) -> bytes | None:
    """Serialize a scalar, or a built-in container that has only plain data, at the speed of C."""
    if type(value) in SCALAR_TYPES or type(value) in CONTAINER_TYPES:
        # A tuple of constants may hold code objects, whose serialization has paths.
        if type(value) is tuple and CodeType in map(type, value):
            return None
        with contextlib.suppress(ValueError):
            return marshal.dumps(value, MARSHAL_VERSION)
    return None


def list_members(namespace: Mapping[str, Any]) -> list[Any]:
    """Return the names and values of a class or a module, without the interpreter's metadata."""
    members: list[Any] = []
    for name, value in list(namespace.items()):
        if name.startswith("__annotate"):  # From Python 3.14 on, annotations are a function.
            continue
        is_metadata = name == "_abc_impl" or (name.startswith("__") and name.endswith("__"))
        if not is_metadata or isinstance(value, FunctionType | staticmethod | classmethod):
            members += [name, value]
    return members


def list_code_contents(code: CodeType) -> list[Any]:
    signature = code.co_argcount, code.co_kwonlyargcount, code.co_flags, code.co_varnames
    exception_table = getattr(code, "co_exceptiontable", b"")  # From Python 3.11 on.
    return [signature, code.co_code, exception_table, code.co_names, code.co_consts]


def list_instance_contents(value: Any) -> list[Any]:
    if type(value) is list or isinstance(value, KeysView | ValuesView | ItemsView):
        return list(value)
    if type(value) in (set, frozenset):
        return sorted(value, key=repr)
    if type(value) in (dict, MappingProxyType):
        return list(value.items())
    if isinstance(value, MethodType):
        return [value.__func__, value.__self__]
    if isinstance(value, staticmethod | classmethod):
        return [value.__func__]
    if isinstance(value, property):
        return [value.fget, value.fset]
    if isinstance(value, struct.Struct):
        return [value.format]
    if f"{type(value).__module__}.".startswith(tuple(f"{name}." for name in STATELESS_MODULES)):
        return []
    if isinstance(value, functools._lru_cache_wrapper):
        # Results that were cached before an edit would let an outdated table pass verification.
        value.cache_clear()
    return [type(value), *list_pickled_state(value)]


def list_pickled_state(value: Any) -> list[Any]:
    """Return the objects that pickle would store for an instance."""
    registered_reducer = copyreg.dispatch_table.get(type(value))
    try:
        reduced = (
            registered_reducer(value)
            if registered_reducer
            else value.__reduce_ex__(PICKLE_PROTOCOL)
        )
    except Exception as error:
        raise UnhashableGameError(f"it holds a {type(value).__qualname__}") from error
    if isinstance(reduced, str):
        # It is pickled by name, as a built-in function and a `functools.cache` wrapper are.
        module = sys.modules.get(getattr(value, "__module__", None) or "")
        return [reduced, getattr(value, "__wrapped__", module)]
    return [list(item) if isinstance(item, Iterator) else item for item in reduced]


def scan_code(code: CodeType) -> CodeReferences:
    global_names: list[str] = []
    imports: list[Import] = []
    operands: list[Any] = []
    for instruction in dis.get_instructions(code):
        if instruction.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
            global_names.append(instruction.argval)
        elif instruction.opname == "IMPORT_NAME":
            level, members = operands[-2:]
            imports.append(Import(instruction.argval, members or (), level))
        if instruction.opname != "EXTENDED_ARG":
            operands.append(instruction.argval)
    names = set(code.co_names)
    strings = [constant for constant in code.co_consts if isinstance(constant, str)]
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            nested = scan_code(constant)
            global_names += nested.global_names
            imports += nested.imports
            names |= nested.names
            strings += nested.strings
    return CodeReferences(list(dict.fromkeys(global_names)), imports, names, strings)


def find_module_spec(name: str) -> ModuleSpec | None:
    """Locate a module that is not imported. Unlike importlib's call, this imports no parent."""
    parent_name = name.rpartition(".")[0]
    if not parent_name:
        return importlib.util.find_spec(name) if name else None
    if parent_name in sys.modules:
        directories = getattr(sys.modules[parent_name], "__path__", None)
    else:
        parent = find_module_spec(parent_name)
        directories = parent and parent.submodule_search_locations
    return PathFinder.find_spec(name, directories) if directories else None


def find_module_path(module_name: str) -> str:
    """Return the module's file, or "" if it has none. The module is not imported."""
    if module_name in sys.modules:
        return getattr(sys.modules[module_name], "__file__", None) or ""
    spec = find_module_spec(module_name)
    return (spec.origin or "") if spec and spec.has_location else ""


def is_standard_module(package: str, path: str) -> bool:
    """A user's module may have the name of a standard one, so the path is checked too."""
    is_in_installation = not path or path.startswith((sys.base_prefix, sys.base_exec_prefix))
    return package in sys.stdlib_module_names and is_in_installation
