"""The built package, used from outside the checkout."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

PROJECT = Path(__file__).parents[2]
IGNORED_FILES = shutil.ignore_patterns(".*", "build", "workspace", "*.egg-info", "__pycache__")


def test_the_wheel_is_small_complete_and_self_contained(tmp_path):
    source = shutil.copytree(PROJECT, tmp_path / "source", ignore=IGNORED_FILES)
    subprocess.run(["uv", "build", "--quiet", "--wheel", "--out-dir", tmp_path, source], check=True)
    (wheel,) = tmp_path.glob("*.whl")
    assert wheel.stat().st_size <= 40_000_000
    site = tmp_path / "site"
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site)
    assert {path.name.partition("-")[0] for path in site.iterdir()} == {"literalize"}
    modules = [path.relative_to(source) for path in (source / "literalize").rglob("*.py")]
    assert [module for module in modules if not (site / module).exists()] == []

    script = (
        "from literalize import Literalizer; filter = Literalizer(profile='mt'); "
        "print(filter.pipeline.model.directory, Literalizer().literalize('It sparked protests.'))"
    )
    environment = os.environ | {"PYTHONPATH": str(site)}
    output = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, env=environment)
    assert output.decode() == f"{site / 'literalize/models/default'} It caused protests.\n"
