"""No module imports itself by way of others, in Python or in the browser."""

import json
import subprocess
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

ROOT = Path(__file__).parents[1]


def test_python_has_no_import_circle():
    graph = grimp.build_graph("dreamtable", cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    assert "dreamtable.server.app" in TopologicalSorter(imports).static_order()


def test_the_browser_code_has_no_import_circle(tmp_path):
    modules = [path for path in (ROOT / "src").rglob("*.js") if path.parent.name != "built"]
    options = ["--bundle", "--format=esm", f"--outdir={tmp_path}", f"--metafile={tmp_path}/meta"]
    esbuild = ROOT / "node_modules" / ".bin" / "esbuild"
    subprocess.run([esbuild, *modules, *options, "--log-level=error"], cwd=ROOT, check=True)
    inputs = json.loads((tmp_path / "meta").read_text())["inputs"]
    imports = {name: [each["path"] for each in read["imports"]] for name, read in inputs.items()}
    assert len(list(TopologicalSorter(imports).static_order())) == len(modules)
