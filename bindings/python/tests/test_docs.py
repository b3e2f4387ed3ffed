import re
import subprocess
import sys

import nbclient
import nbformat


def test_the_manual_runs(root, tmp_path):
    blocks = re.findall(r"```python\n(.*?)```", (root / "docs/python.md").read_text(), re.DOTALL)
    assert len(blocks) > 3
    (tmp_path / "manual.py").write_text("\n".join(blocks))
    # A cluster's workers import the main module again, unless it is given as a command.
    command = "exec(open('manual.py').read())"
    subprocess.run([sys.executable, "-c", command], cwd=tmp_path, check=True)


def test_the_notebook_runs_and_draws(root, tmp_path):
    notebook = nbformat.read(root / "bindings/python/tour.ipynb", as_version=4)
    nbclient.execute(notebook, cwd=str(tmp_path))
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert {"image/svg+xml", "text/html"} <= {it for out in outputs for it in out.get("data", {})}


def test_the_stubs_are_those_of_the_extension(tmp_path):
    command = [sys.executable, "-m", "mypy.stubtest", "pencilmark._native"]
    subprocess.run(command, cwd=tmp_path, check=True)
