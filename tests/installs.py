"""Stand-ins for other machines: folders that hold some of the installed packages and no others."""

import sys
from importlib.metadata import distribution

from packaging.requirements import Requirement


def packages(folder, requirements, **platform):
    """Links `requirements` and all that they need into `folder`. Returns their names."""
    folder.mkdir()
    found, waiting = set(), [(line, "") for line in requirements]
    while waiting:
        line, extra = waiting.pop()
        wanted = Requirement(line)
        if wanted.marker and not wanted.marker.evaluate(platform | {"extra": extra}):
            continue
        package = distribution(wanted.name)
        for extra in wanted.extras | {""}:
            if (package.name, extra) not in found:
                found.add((package.name, extra))
                waiting += [(line, extra) for line in package.requires or ()]
        for top in {file.parts[0] for file in package.files} - {"..", "__pycache__"}:
            if not (folder / top).exists():
                (folder / top).symlink_to(package.locate_file(top))
    return {name for name, _ in found}


def python(folders, code):
    """The command that runs `code` with the standard library and `folders` alone."""
    path = [str(folder) for folder in folders]
    return [sys.executable, "-I", "-S", "-c", f"import sys; sys.path[:0] = {path!r}\n{code}"]
