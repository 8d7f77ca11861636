"""What the notebooks share: running learn in a scratch folder, and showing what it makes."""

import atexit
import os
import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path

from IPython.display import SVG, display

CHECKOUT: Path = Path(__file__).resolve().parent.parent


def start() -> None:
    """Builds learn from this checkout, and moves to a scratch folder that holds the examples."""
    scratch = tempfile.mkdtemp(prefix="playtree-")
    atexit.register(shutil.rmtree, scratch, ignore_errors=True)
    tools = os.path.join(scratch, "bin", "")
    subprocess.run(["go", "build", "-o", tools, "./cmd/learn"], cwd=CHECKOUT, check=True)
    os.environ["PATH"] = tools + os.pathsep + os.environ["PATH"]
    os.chdir(scratch)
    output("init .")


def output(arguments: str) -> str:
    """Returns what learn prints, without its notes. Raises an error if it fails."""
    done = subprocess.run(["learn", *shlex.split(arguments)], capture_output=True, encoding="utf-8", check=False)
    if done.returncode != 0:
        raise RuntimeError(f"learn {arguments}: exit status {done.returncode}\n{done.stderr}")
    return done.stdout


def learn(arguments: str) -> None:
    """Runs learn and prints its result."""
    print(output(arguments), end="")


def picture(path: str) -> None:
    """Shows an SVG file."""
    display(SVG(filename=path))


def draw(arguments: str) -> None:
    """Shows the diagram of a brain; the arguments are those of "learn export"."""
    display(SVG(data=output(f"export {arguments} --to svg")))
