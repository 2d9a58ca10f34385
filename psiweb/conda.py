"""Installs conda-forge's Postgres: `python -m psiweb.conda PREFIX MAJOR`."""

import asyncio
import sys
from pathlib import Path

from rattler import VirtualPackage, install, solve


async def install_postgres(prefix: Path, major: str) -> None:
    packages = await solve(["conda-forge"], [f"postgresql {major}.*"], virtual_packages=VirtualPackage.detect())
    await install(packages, prefix, show_progress=False)
    print("installed", flush=True)


if __name__ == "__main__":
    asyncio.run(install_postgres(Path(sys.argv[1]), sys.argv[2]))
