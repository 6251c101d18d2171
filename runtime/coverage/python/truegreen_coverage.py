"""Records which watched lines and functions run. The log's format is described in src/runners/collector.ts."""

import builtins
import os
import sys
from importlib.machinery import SourceFileLoader

# Taken now, because a test may replace the file system or these functions.
from os import close, fsdecode, write
from os import open as open_file
from os.path import basename, realpath

PROBES = "__truegreen__"


class Probes(dict):
    """A probe is a lookup in this table, which misses only the first time."""

    def __init__(self, plan):
        self.log = plan["log"]
        self.tests = plan["tests"]
        self.test_file = ""
        self.enter_test(os.environ.get("PYTEST_CURRENT_TEST", ""))

    def __missing__(self, key):
        self[key] = None
        self.record("hit", key, self.test_file)

    def record(self, *fields):
        try:
            log = open_file(self.log, os.O_WRONLY | os.O_APPEND)
        except OSError:
            return
        write(log, ("\t".join(map(str, fields)) + "\n").encode("utf-8", "replace"))
        close(log)

    def enter_test(self, test_id):
        """Arms the probes again for each test file, so that the log says which files reach a function."""
        name = test_id.split("::")[0].replace("/", os.sep)
        if name and not self.test_file.endswith(os.sep + name):
            matches = [test for test in self.tests if test.endswith(os.sep + name)]
            self.test_file = matches[0] if len(matches) == 1 else ""
            self.clear()


def install(plan_file):
    with open(plan_file, encoding="utf-8") as file:
        # This JSON is also a Python literal. Importing json would cost time, and hide a project's module of that name.
        plan = eval(file.read(), {})
    probes = Probes(plan)
    setattr(builtins, PROBES, probes)
    watched = {entry["file"]: (index, entry) for index, entry in enumerate(plan["files"]) if entry["file"].endswith(".py")}
    names = {basename(path) for path in [*watched, *plan["tests"]]}
    tests = set(plan["tests"])
    instrumented = set()
    get_code = SourceFileLoader.get_code

    def get_instrumented_code(loader, fullname):
        found = watched.get(realpath(loader.path)) if basename(loader.path) in names else None
        code = found and instrument(loader, *found, probes)
        if code:
            instrumented.add(code)
        return code or get_code(loader, fullname)

    def notice_module(code):
        name = getattr(code, "co_filename", "")
        if basename(name) not in names or code in instrumented or code.co_name != "<module>":
            return
        path = realpath(name)
        if path in tests:
            probes.record("test", path)
        elif path in watched:
            trace(code, *watched[path], probes)
        else:
            # An installed copy runs in place of the project's file.
            _, marker, installed = path.partition("site-packages")
            for file, (index, _) in watched.items():
                if marker and file.endswith(installed):
                    probes.record("blind", index)

    def notice_child(command, env):
        words = [command] if isinstance(command, (str, bytes, os.PathLike)) else list(command)
        words = [fsdecode(word) for word in words]
        env = os.environ if env is None else env
        is_observed = "TRUEGREEN_PYTHON_COVERAGE" in env and os.path.dirname(__file__) in env.get("PYTHONPATH", "")
        if basename(words[0]).split(" ")[0] != "git" and (not is_observed or {"-I", "-E", "-S"} & set(words[1:3])):
            probes.record("blind", "*")

    handlers = {
        "exec": notice_module,
        "subprocess.Popen": lambda _program, command, _cwd, env: notice_child(command, env),
        "os.putenv": lambda name, value: fsdecode(name) == "PYTEST_CURRENT_TEST" and probes.enter_test(fsdecode(value)),
    }

    def audit(event, args):
        if event in handlers:
            try:
                handlers[event](*args)
            except Exception:
                probes.record("blind", "*")

    SourceFileLoader.get_code = get_instrumented_code
    sys.addaudithook(audit)


def instrument(loader, index, entry, probes):
    """The module's code with its probes, or None if it does not compile, which the real loader then reports."""
    import _ast as ast

    # A subclass, such as a type checker's, rewrites the source in its own way.
    if type(loader).source_to_code is not SourceFileLoader.source_to_code:
        return None
    placed = []

    def probe_at(node, probe):
        placed.append(probe)
        line, column = node.lineno, node.col_offset
        place = {"lineno": line, "end_lineno": line, "col_offset": column, "end_col_offset": column}
        key = ast.Constant(f"{index}\t{probe}", **place)
        key = key if sys.version_info >= (3, 9) else ast.Index(key)
        return ast.Expr(ast.Subscript(ast.Name(PROBES, ast.Load(), **place), key, ast.Load(), **place), **place)

    def does_work(node):
        is_text = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        declares = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom, ast.Global, ast.Nonlocal)
        return not is_text and not isinstance(node, declares)

    def visit(node):
        for field in ("body", "orelse", "finalbody", "handlers", "cases"):
            children = getattr(node, field, None)
            if not isinstance(children, list):
                continue
            result = []
            for child in children:
                probe = entry["lines"].get(str(getattr(child, "lineno", "")))
                if probe is not None and isinstance(child, ast.stmt) and does_work(child):
                    result.append(probe_at(child, probe))
                result.append(visit(child))
            setattr(node, field, result)
        if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)):
            probe = function_at(entry, min(part.lineno for part in [node, *node.decorator_list]))
            first = node.body[0]
            at = int(isinstance(first, ast.Expr) and isinstance(first.value, ast.Constant))
            if probe is not None:
                node.body.insert(at, probe_at(node.body[min(at, len(node.body) - 1)], probe))
        return node

    try:
        tree = compile(loader.get_data(loader.path), loader.path, "exec", ast.PyCF_ONLY_AST, dont_inherit=True)
        code = compile(visit(tree), loader.path, "exec", dont_inherit=True)
    except Exception:
        return None
    probes.record("load", index, ",".join(map(str, placed)))
    return code


def function_at(entry, line):
    return next((function["probe"] for function in entry["functions"] if function["line"] == line), None)


def trace(code, index, entry, probes):
    """Follows a watched file that no import compiled, such as a script, unless a debugger or coverage.py is tracing."""
    import dis
    import threading

    if sys.gettrace() or "_pytest" in sys.modules:
        return probes.record("blind", index)
    entries, placed, pending = {}, set(), [code]
    for each in pending:
        pending += [constant for constant in each.co_consts if isinstance(constant, type(code))]
        entries[each] = None if each.co_name.startswith("<") else function_at(entry, each.co_firstlineno)
        placed |= {entries[each], *(entry["lines"].get(str(line)) for _, line in dis.findlinestarts(each))}

    def on_event(frame, event, _):
        if frame.f_code.co_filename != code.co_filename:
            return None
        probe = entries.get(frame.f_code) if event == "call" else entry["lines"].get(str(frame.f_lineno))
        if probe is not None:
            probes[f"{index}\t{probe}"]
        return on_event

    probes.record("load", index, ",".join(map(str, placed - {None})))
    threading.settrace(on_event)
    sys.settrace(on_event)
