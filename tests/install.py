"""Installs Psiweb as users do, each way in a new environment outside the checkout, and plays on it.

CI runs it as `python -m tests.install`. It needs the package index, so it is no part of `make test`.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.server import Server
from tests.system.clients import visitor

ROOT = Path(__file__).parents[1]
PIP = ["-m", "pip", "--quiet", "--disable-pip-version-check"]


def check(source, folder):
    subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
    subprocess.run(
        [folder / "venv" / "bin" / "python", *PIP, "install", "--no-compile", source], check=True, cwd=folder
    )
    with Server(folder / "data", command=(folder / "venv" / "bin" / "psiweb", "serve")) as server:
        client, table = visitor(server.url)
        assert client.post(f"{table}roll/", data={"action": "free-roll"}).status_code == 204
        page = client.get(table).text
        files = re.findall(r'"(/static/[^"]+)"', page)
        assert 'class="die d6' in page
        assert len(files) > 5
        assert {client.get(file).status_code for file in files} == {200}
    print(f"Installed and played: {source}")


with tempfile.TemporaryDirectory(dir="/tmp") as name:
    scratch = Path(name)
    scratch.chmod(0o755)
    subprocess.run([sys.executable, *PIP, "wheel", "--no-deps", "--wheel-dir", scratch, ROOT], check=True)
    check(next(scratch.glob("*.whl")), scratch / "wheel")
    check(f"git+{ROOT.as_uri()}", scratch / "git")
