"""Builds the wheel, and runs `sync`, `extract` and `demo` from it, outside the checkout and with the hub out of reach.

The package comes from the wheel alone. Its dependencies are borrowed from this environment, which saves compiling
llama.cpp again.
"""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import time
import venv
import zipfile
from pathlib import Path

_ROOT = Path(__file__).parent.parent
_MODEL = '[model]\nname = "HuggingFaceTB/SmolLM2-135M-Instruct"\n'
_MAIL = "From: Dana <dana@example.org>\nSubject: Lease\n\nCould you please send me the signed lease by Friday?\n"
_SECONDS = 300


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        subprocess.run([sys.executable, "-m", "build", "-q", "--outdir", folder, _ROOT], check=True)
        (wheel,) = folder.glob("*.whl")
        _check_contents(wheel)
        command = _install(wheel, folder / "venv")
        os.chdir(folder)
        os.environ["INBOXTUI_HOME"] = name
        _check_commands(command, folder)
        _check_demo(command, folder)
    print(f"{wheel.name} is complete, and runs sync, extract and demo")


def _check_contents(wheel: Path) -> None:
    files = [*(_ROOT / "inboxtui").rglob("*.*"), *(_ROOT / "grammars").glob("*.gbnf")]
    wanted = {"inboxtui/" + str(path.relative_to(_ROOT)).removeprefix("inboxtui/") for path in files}
    missing = {name for name in wanted - set(zipfile.ZipFile(wheel).namelist()) if "__pycache__" not in name}
    _require(not missing, f"the wheel lacks {sorted(missing)}")


def _install(wheel: Path, place: Path) -> Path:
    venv.create(place)
    pip = [sys.executable, "-m", "pip", "--python", str(place / "bin" / "python")]
    subprocess.run([*pip, "install", "--quiet", "--no-deps", wheel], check=True)
    # A folder named in a .pth file has its own .pth files ignored, so the editable checkout stays out of sight.
    (next(place.glob("lib/*/site-packages")) / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return place / "bin" / "inboxtui"


def _check_commands(command: Path, folder: Path) -> None:
    def run(*arguments: str) -> dict[str, object]:
        done = subprocess.run([command, *arguments, "--json"], check=True, stdout=subprocess.PIPE, timeout=_SECONDS)
        return dict(json.loads(done.stdout.splitlines()[0]))

    for part in ("cur", "new", "tmp"):
        (folder / "Mail" / part).mkdir(parents=True)
    (folder / "Mail" / "new" / "1").write_text(_MAIL)
    config = f'[[accounts]]\nname = "local"\nmaildir = "{folder / "Mail"}"\n{_MODEL}'
    (folder / "config.toml").write_text(config)
    subprocess.run([command, "model", "pull"], check=True)
    os.environ["HF_HUB_OFFLINE"] = "1"
    _require(run("sync")["extracted"] == 1 and run("list")["evidence"] == "Lease", "sync queued nothing")
    (folder / "config.toml").write_text(f'{config}[extract]\nmode = "whole"\n')
    _require(run("extract", "Mail/new/1")["outcome"] != "error", "extraction under a grammar failed")


def _check_demo(command: Path, folder: Path) -> None:
    if not shutil.which("tmux"):
        sys.exit("The demo is checked in tmux. Install it: sudo apt-get install tmux")
    tmux = ["tmux", "-S", str(folder / "tmux"), "-f", os.devnull]
    subprocess.run([*tmux, "new-session", "-d", "-x", "160", "-y", "60", str(command), "demo"], check=True)
    try:
        deadline = time.monotonic() + _SECONDS
        while b"signed lease" not in subprocess.check_output([*tmux, "capture-pane", "-p"]):
            _require(time.monotonic() < deadline, "the demo showed no candidate")
            time.sleep(0.2)
    finally:
        subprocess.run([*tmux, "kill-server"], check=False)


def _require(condition: object, complaint: str) -> None:
    if not condition:
        sys.exit(f"Wheel check failed: {complaint}.")


if __name__ == "__main__":
    main()
