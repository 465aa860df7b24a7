"""Runs cfn-lint on each template named. It uses the API, since the launcher of the conda-forge build is broken."""

import sys
from pathlib import Path

from cfnlint.api import lint_all


def main(paths: list[str]) -> int:
    problems: list[str] = [f"{path}: {match}" for path in paths for match in lint_all(Path(path).read_text())]
    print("\n".join(problems) or f"cfn-lint: {len(paths)} templates are clean")
    return int(bool(problems) or not paths)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
