"""Loaded into every Python process of a measured verifier. It instruments the changed files as they are imported.

Only those files are slowed, and nothing is written to their bytecode caches.
"""

import os
import sys

_here = os.path.dirname(os.path.abspath(__file__))
sys.path[:] = [entry for entry in sys.path if os.path.abspath(entry) != _here]

if sys.version_info >= (3, 8) and os.path.exists(os.environ.get("TRUEGREEN_PYTHON_COVERAGE", "")):
    sys.path.insert(0, _here)
    try:
        import truegreen_coverage
    finally:
        del sys.path[0]
    truegreen_coverage.install(os.environ["TRUEGREEN_PYTHON_COVERAGE"])

# This module hides the project's own of the same name, if there is one.
_own = sys.modules.pop("sitecustomize")
try:
    import sitecustomize  # noqa: F401
except ImportError as error:
    sys.modules["sitecustomize"] = _own
    if error.name != "sitecustomize":
        raise
