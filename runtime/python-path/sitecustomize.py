"""Makes a Python that runs in a scratch copy import the copy's source, and write nothing that the user keeps.

An editable install names the real tree, in a .pth file or through an import hook. Python loads this module
after both, so it can re-point them for any interpreter and any installer.
"""

import os
import sys


def _repoint(real_root, copy_root):
    def to_copy(path):
        if not isinstance(path, str) or not os.path.isabs(path):
            return path
        resolved = os.path.realpath(path)
        if not (resolved + os.sep).startswith(real_root + os.sep) or is_installed(resolved):
            return path
        return copy_root + resolved[len(real_root) :]

    def is_installed(path):
        """An interpreter or its packages may lie inside the repository."""
        prefixes = {os.path.realpath(prefix) + os.sep for prefix in (sys.prefix, sys.base_prefix)}
        inside = tuple(prefix for prefix in prefixes if prefix.startswith(real_root + os.sep))
        return path.startswith(inside) or "site-packages" in path[len(real_root) :].split(os.sep)

    class Repointed:
        """Stands in for an installer's import hook."""

        def __init__(self, finder):
            self._finder = finder

        def __getattr__(self, name):
            return getattr(self._finder, name)

        def find_spec(self, name, path=None, target=None):
            spec = self._finder.find_spec(name, path, target)
            if spec is None or to_copy(spec.origin) == spec.origin:
                return spec
            from importlib.util import spec_from_file_location

            origin = to_copy(spec.origin)
            return spec_from_file_location(name, origin) if os.path.exists(origin) else None

    def is_hook(finder):
        home = getattr(finder, "__module__", None) or ""
        return hasattr(finder, "find_spec") and not home.startswith(("_frozen_importlib", "_distutils_hack"))

    sys.path[:] = [to_copy(entry) for entry in sys.path]
    sys.meta_path[:] = [Repointed(finder) if is_hook(finder) else finder for finder in sys.meta_path]
    # Namespace packages of setuptools' editable installs go through a path hook, which reads these tables.
    for name, module in list(sys.modules.items()):
        if name.startswith("__editable__"):
            mapping, namespaces = getattr(module, "MAPPING", {}), getattr(module, "NAMESPACES", {})
            mapping.update({package: to_copy(path) for package, path in mapping.items()})
            namespaces.update({package: list(map(to_copy, paths)) for package, paths in namespaces.items()})


def _guard(real_root, scratch):
    """Refuses writes to the real tree, and to packages that the copy shares, such as a conda environment's."""

    def as_folder(path):
        return os.path.join(os.path.realpath(path), "")

    packages = [entry for entry in sys.path if os.path.basename(entry) in ("site-packages", "dist-packages")]
    guarded = tuple(map(as_folder, [real_root, os.path.join(sys.prefix, "bin"), *packages]))
    temp = as_folder(os.environ.get("TMPDIR") or scratch)
    allowed = (as_folder(scratch), *([temp] if temp.startswith(guarded[0]) else []))
    written = {"open": 1, "os.mkdir": 1, "os.remove": 1, "os.rmdir": 1, "os.truncate": 1, "shutil.rmtree": 1, "os.rename": 2}

    def check(event, args):
        if event not in written or (event == "open" and not args[2] & (os.O_WRONLY | os.O_RDWR)):
            return
        for path in args[: written[event]]:
            if isinstance(path, int) or (event == "os.mkdir" and os.path.isdir(path)):
                continue
            # Removing or renaming a link leaves its target alone.
            folder, name = os.path.split(os.fsdecode(path))
            resolved = as_folder(os.fsdecode(path)) if event == "open" else as_folder(folder) + name + os.sep
            if resolved.startswith(guarded) and not resolved.startswith(allowed):
                raise PermissionError(13, "a scratch copy may not write outside itself", path)

    sys.addaudithook(check)


def _run_shadowed():
    """Runs the sitecustomize that this one hides, if there is one."""
    from importlib.machinery import PathFinder

    here = os.path.dirname(os.path.abspath(__file__))
    later = [entry for entry in sys.path if os.path.basename(entry) != os.path.basename(here)]
    spec = PathFinder.find_spec("sitecustomize", later)
    if spec and spec.loader:
        from importlib.util import module_from_spec

        spec.loader.exec_module(module_from_spec(spec))


if all(map(os.environ.get, ("TRUEGREEN_REAL_ROOT", "TRUEGREEN_COPY_ROOT", "TRUEGREEN_SCRATCH"))):
    _repoint(os.environ["TRUEGREEN_REAL_ROOT"], os.environ["TRUEGREEN_COPY_ROOT"])
    _guard(os.environ["TRUEGREEN_REAL_ROOT"], os.environ["TRUEGREEN_SCRATCH"])
_run_shadowed()
