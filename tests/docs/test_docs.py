"""The commands, Python blocks and whole C programs of the manual run, and its links hold."""

import os
import re
import subprocess
import sys

import pytest
from pages import PAGES, ROOT, blocks, pages_with

# What a reader brings along, or has made by following the page.
INPUTS = {
    "line.sgy": "simulate --cdps 101 -o line.sgy",
    "line.su": "simulate --cdps 20 -o line.su",
    "gathers.su": "simulate --cdps 2 -o gathers.su",
    "regional.csv": "pick line.sgy -o regional.csv",
    "obs.ms": "simulate -o obs.ms",
    "in.uvfits": "simulate -o in.uvfits",
}


def commands(page):
    lines = "".join(blocks(page, "sh")).splitlines()
    return [line for line in lines if line.startswith("wavekern ")]


@pytest.mark.slow
@pages_with(commands)
def test_commands_run(page, build, wavekern, tmp_path):
    env = {**os.environ, "PATH": f"{build / 'bin'}:{os.environ['PATH']}"}
    for line in commands(page):
        for name, making in INPUTS.items():
            if re.search(rf"(?<!-o)[ <]{name}", line) and not (tmp_path / name).exists():
                wavekern(*making.split(), cwd=tmp_path)
        if "--replace" in line:  # its comment says so
            line = line.replace("#", "--replace #")
        script = f"sugain() {{ cat; }}; set -o pipefail; {line}"
        subprocess.run(["bash", "-c", script], cwd=tmp_path, env=env, check=True)


@pages_with(lambda page: blocks(page, "python"))
def test_python_runs(page, build):
    env = {**os.environ, "PYTHONPATH": str(build / "python")}
    subprocess.run([sys.executable, "-c", "".join(blocks(page, "python"))], env=env, check=True)


@pages_with(lambda page: any("int main" in block for block in blocks(page, "c")))
def test_c_programs_run(page, build, tmp_path):
    lib, program = build / "lib", tmp_path / "program"
    flags = [f"-I{ROOT}/include", f"-L{lib}", f"-Wl,-rpath,{lib}", "-lwavekern_radio", "-lwavekern"]
    for source in (block for block in blocks(page, "c") if "int main" in block):
        command = ["cc", "-Wall", "-Werror", "-xc", "-", *flags, "-lm", "-o", program]
        subprocess.run(command, input=source, text=True, check=True)
        subprocess.run([program], check=True)


def test_links_lead_to_files():
    links = [
        (page, link)
        for page in PAGES
        for link in re.findall(r"\]\(([\w./-]+)[#)]", page.read_text())
    ]
    assert len(links) > 20
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []
